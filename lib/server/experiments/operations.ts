import { startExperiment } from "./start-experiment";

export const experimentOperations = { startExperiment };
