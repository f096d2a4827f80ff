import { nestedEstimate, optimize } from "@/lib/optimizer/optimize";
import type { RunLog } from "@/lib/optimizer/run-log";
import { pipelineOf } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { loadYardsticks } from "@/lib/server/evaluations/yardstick";
import { log } from "@/lib/server/log";
import type { Processor } from "@/lib/server/queues";
import { newEnvironment } from "./environment";
import { saveHeldOut, testScorer } from "./held-out";
import { withRunLock } from "./run-lock";
import { monitorRun } from "./run-monitor";
import { storedLog } from "./stored-log";
import { endRun, type StoredRun, storedRun, UNFINISHED, updateRun } from "./stored-run";

/** Returns why the run ended. */
async function tune(run: StoredRun, signal: AbortSignal, report: RunLog["report"]): Promise<string> {
  const yardsticks = await loadYardsticks(run.snapshotId);
  const { append, ...stored } = storedLog(run, yardsticks.eval);
  const scoreOnTest = testScorer(run, yardsticks.test, report);
  const request = {
    brief: run.brief,
    schema: yardsticks.eval.schema,
    documents: yardsticks.eval.documents,
    environment: newEnvironment(),
    start: run.startConfig ? pipelineOf(run.startConfig) : undefined,
    signal,
  };

  const { best, stopReason } = await optimize({
    ...request,
    log: {
      ...stored,
      report,
      // The optimizer waits here with its clock stopped, and hears of no failure: it cannot feel the test set.
      async append(entry) {
        await append(entry);
        await scoreOnTest().catch((err) =>
          log.warn({ err, runId: run.id }, "Test scoring failed, and will be tried again"),
        );
      },
    },
  });
  await scoreOnTest();

  if (yardsticks.test.documents.length === 0 && !signal.aborted) {
    const measurement = await nestedEstimate({ ...request, report });
    if (!measurement) return "Cancelled during cross-validation. The best config is kept.";
    const { configId } = await db().iteration.findUniqueOrThrow({
      where: { runId_number: { runId: run.id, number: best.number } },
    });
    await saveHeldOut(run.id, { configId, measure: "nested", yardstick: yardsticks.eval, measurement });
  }
  return stopReason;
}

/** Takes a run from wherever its log ends to its end. Does nothing if it has ended or is in other hands. */
export function executeRun(runId: string): Promise<void> {
  return withRunLock(runId, async (lost) => {
    const run = await storedRun({ id: runId });
    if (run.endedAt) return;
    await updateRun(runId, { status: "running", startedAt: run.startedAt ?? new Date(), message: "Starting" });
    const { cancelled, report, stop } = monitorRun(runId);
    const stopReason = await tune(run, AbortSignal.any([cancelled, lost]), report).finally(stop);
    lost.throwIfAborted();
    await endRun(runId, cancelled.aborted ? "cancelled" : "finished", stopReason);
  });
}

export const runProcessor: Processor<"run"> = {
  concurrency: 2,
  process: ({ runId }) => executeRun(runId),
  giveUp: ({ runId }, error) => endRun(runId, "failed", error.message),
  async unfinished() {
    const runs = await db().run.findMany({
      where: { status: { in: UNFINISHED } },
      orderBy: { createdAt: "asc" },
      select: { id: true },
    });
    return runs.map(({ id }) => ({ runId: id }));
  },
};
