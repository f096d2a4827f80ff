import { listChanges } from "./changes";
import { compareConfigs } from "./compare-configs";

export const compareOperations = { compareConfigs, listChanges };
