import { cancelRun } from "./cancel-run";
import { getRun } from "./get-run";
import { listRuns } from "./list-runs";
import { startRun } from "./start-run";

export const runOperations = { startRun, cancelRun, getRun, listRuns };
