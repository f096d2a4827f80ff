import { CANCELLED } from "@/lib/optimizer/tuning";
import { operation } from "@/lib/server/operation";
import { endRun, runInput, storedRun, updateRun } from "./stored-run";

/** A run under way finishes the iteration in hand and keeps its best config. */
export const cancelRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    const { status, startedAt } = await storedRun({ id: runId, projectId });
    await updateRun(runId, { cancelRequested: true });
    if (status !== "running") await endRun(runId, "cancelled", startedAt ? CANCELLED : "Cancelled before it began.");
  },
});
