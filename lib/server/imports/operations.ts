import { getImport } from "./get-import";
import { runAgain } from "./run-again";
import { startImport } from "./start-import";
import { submitImport } from "./submit-import";

export const importOperations = { getImport, runAgain, startImport, submitImport };
