import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { enqueue } from "@/lib/server/queues";
import { AWAITS_WORKER, runInput, storedRun, updateRun } from "@/lib/server/store/runs";

/** A run under way stops once the calls in flight are back. Nothing that it has measured or paid for is lost. */
export const pauseRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    await storedRun({ id: runId, projectId });
    await updateRun(runId, { pauseRequested: true });
    // No worker has a waiting run in hand, and none may come for hours.
    await db().run.updateMany({
      where: { id: runId, status: "queued" },
      data: { status: "paused", message: "Paused.", revision: { increment: 1 } },
    });
  },
});

export const resumeRun = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    await storedRun({ id: runId, projectId });
    await updateRun(runId, { pauseRequested: false });
    if ((await storedRun({ id: runId })).status !== "paused") return;
    await updateRun(runId, { status: "queued", message: AWAITS_WORKER });
    await enqueue("run", { runId });
  },
});
