import { cancelRun } from "./cancel-run";
import { decideProposal } from "./decide-proposal";
import { getLaunchOptions } from "./get-launch-options";
import { getRepeats } from "./get-repeats";
import { getRun } from "./get-run";
import { listRuns } from "./list-runs";
import { pauseRun, resumeRun } from "./pause-run";
import { sendNote } from "./send-note";
import { startRun } from "./start-run";

export const runOperations = {
  getLaunchOptions,
  startRun,
  pauseRun,
  resumeRun,
  cancelRun,
  sendNote,
  decideProposal,
  getRun,
  getRepeats,
  listRuns,
};
