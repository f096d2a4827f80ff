import { accountOperations } from "./accounts/operations";

/** Everything that the browser may ask for by name. */
export const operations = {
  ...accountOperations,
};

export type Operations = typeof operations;
