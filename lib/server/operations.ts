import { accountOperations } from "./accounts/operations";
import { apiKeyOperations } from "./api/operations";
import { approvalOperations } from "./approvals/operations";
import { assistantOperations } from "./assistant/operations";
import { baselineOperations } from "./baselines/operations";
import { compareOperations } from "./compare/operations";
import { configOperations } from "./configs/operations";
import { connectionOperations } from "./connections/operations";
import { documentOperations } from "./documents/operations";
import { evaluationOperations } from "./evaluations/operations";
import { importLabelFile } from "./exchange/import-label-file";
import { experimentOperations } from "./experiments/operations";
import { fixValue } from "./health/fix-value";
import { getLabelHealth } from "./health/get-label-health";
import { importOperations } from "./imports/operations";
import { improvementOperations } from "./improving/operations";
import { labelOperations } from "./labels/operations";
import { lookupOperations } from "./lookups/operations";
import { endpointOperations } from "./model-endpoints/operations";
import { processingOperations } from "./processing/operations";
import { projectOperations } from "./projects/operations";
import { questionOperations } from "./questions/operations";
import { getRetention, setRetention } from "./retention/set-retention";
import { runOperations } from "./runs/operations";
import { skillOperations } from "./skills/operations";
import { snapshotOperations } from "./snapshots/operations";

/** Everything that the browser may ask for by name. */
export const operations = {
  ...accountOperations,
  ...apiKeyOperations,
  ...approvalOperations,
  ...assistantOperations,
  ...processingOperations,
  ...baselineOperations,
  ...compareOperations,
  ...configOperations,
  ...connectionOperations,
  ...experimentOperations,
  ...evaluationOperations,
  ...runOperations,
  ...documentOperations,
  ...endpointOperations,
  ...labelOperations,
  ...lookupOperations,
  ...importOperations,
  ...improvementOperations,
  importLabelFile,
  fixValue,
  getRetention,
  setRetention,
  getLabelHealth,
  ...projectOperations,
  ...questionOperations,
  ...skillOperations,
  ...snapshotOperations,
};

export type Operations = typeof operations;
