import { operation } from "@/lib/server/operation";
import { endCancelled, runInput, storedRun, updateRun } from "@/lib/server/store/runs";

/** A run under way starts no further work, and keeps its best config. */
export const cancelRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    const { status } = await storedRun({ id: runId, projectId });
    await updateRun(runId, { cancelRequested: true });
    if (status !== "running") await endCancelled(runId);
  },
});
