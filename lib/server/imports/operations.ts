import { getImport } from "./get-import";
import { loadSampleProject } from "./load-sample-project";
import { runAgain } from "./run-again";
import { startImport } from "./start-import";
import { submitImport } from "./submit-import";

export const importOperations = { getImport, loadSampleProject, runAgain, startImport, submitImport };
