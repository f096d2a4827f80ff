import { getConfigDiff } from "./get-config-diff";

export const configOperations = { getConfigDiff };
