import { operation } from "@/lib/server/operation";
import { enqueue } from "@/lib/server/queues";
import { runInput, storedRun, updateRun } from "./stored-run";

/** A run under way stops once the calls in flight are back. Nothing that it has measured or paid for is lost. */
export const pauseRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    await storedRun({ id: runId, projectId });
    await updateRun(runId, { pauseRequested: true });
  },
});

export const resumeRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    await storedRun({ id: runId, projectId });
    await updateRun(runId, { pauseRequested: false });
    if ((await storedRun({ id: runId })).status !== "paused") return;
    await updateRun(runId, { status: "queued", message: "Waiting for a worker" });
    await enqueue("run", { runId });
  },
});
