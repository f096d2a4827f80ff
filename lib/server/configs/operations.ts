import { createConfig } from "./create-config";
import { getConfigDiff } from "./get-config-diff";
import { listConfigs } from "./list-configs";
import { listTrialDocuments, tryConfig } from "./try-config";
import { updateConfig } from "./update-config";

export const configOperations = {
  listConfigs,
  getConfigDiff,
  createConfig,
  updateConfig,
  tryConfig,
  listTrialDocuments,
};
