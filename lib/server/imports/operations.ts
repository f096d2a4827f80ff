import { getImport } from "./get-import";
import { startImport } from "./start-import";
import { submitImport } from "./submit-import";

export const importOperations = { getImport, startImport, submitImport };
