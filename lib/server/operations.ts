import { accountOperations } from "./accounts/operations";
import { documentOperations } from "./documents/operations";
import { labelOperations } from "./labels/operations";
import { projectOperations } from "./projects/operations";

/** Everything that the browser may ask for by name. */
export const operations = {
  ...accountOperations,
  ...documentOperations,
  ...labelOperations,
  ...projectOperations,
};

export type Operations = typeof operations;
