import { followFields } from "@/lib/config/follow-fields";
import { runAgent } from "@/lib/optimizer/agent/run-agent";
import { isCrossValidated } from "@/lib/optimizer/brief";
import { type Driver, nestedEstimate, optimize } from "@/lib/optimizer/optimize";
import type { RunLog } from "@/lib/optimizer/run-log";
import { ModelError } from "@/lib/providers/model-error";
import { checkSetUp } from "@/lib/providers/textract";
import { measureBaseline } from "@/lib/server/baselines/measure-baseline";
import { unlessTaken } from "@/lib/server/database/unless-taken";
import { db } from "@/lib/server/db";
import { isDiskFull } from "@/lib/server/faults";
import { installedPath } from "@/lib/server/home";
import { log } from "@/lib/server/log";
import { KeptCrashing, type Processor } from "@/lib/server/queues";
import { pipelineOf } from "@/lib/server/store/configs";
import { type Dataset, loadDatasets } from "@/lib/server/store/datasets";
import { domainNotes } from "@/lib/server/store/domain-notes";
import { despiteDeletions, type Loaded, writeIfIntact } from "@/lib/server/store/intact";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import { readEntries, storedConversation, storedJournal, writeEntry } from "@/lib/server/store/run-journal";
import { storedLog } from "@/lib/server/store/run-log";
import { AWAITS_WORKER, endCancelled, endRun, type StoredRun, storedRun, updateRun } from "@/lib/server/store/runs";
import { skillsInUse } from "@/lib/server/store/skills";
import { allowancesOf } from "./allowances";
import { saveHeldOut, testScorer } from "./held-out";
import { monitorRun, Pause } from "./run-monitor";

export const AWAITS_OUTSIDE_AGENT = "Waiting for an outside agent to open this run over MCP.";

/** The link to an outside agent. `left` puts the run down without waiting for the work in hand. */
type Outside = { drive: Driver; left: AbortSignal };
type Hands = { signal: AbortSignal; interrupt: AbortSignal; report: RunLog["report"]; outside?: Driver };
type Allowances = Awaited<ReturnType<typeof allowancesOf>>;

async function agentOf(run: StoredRun, dataset: Dataset, { agent: { models }, spend }: Allowances, outside?: Driver) {
  if (run.brief.optimizer === "search") return undefined;
  const resources = {
    journal: storedJournal(run, dataset),
    skills: await skillsInUse(run.projectId),
    domainNotes: await domainNotes(run.projectId, run.snapshotId),
    sourceRoot: installedPath(),
    models: models.list,
    spend,
  };
  if (outside) return { resources, drive: outside };
  const model = models.get(run.brief.agent.model);
  return {
    resources,
    drive: ((bench) => runAgent(bench, model, storedConversation(run.id, dataset))) satisfies Driver,
  };
}

/** Returns why the run ended. */
async function tune(run: StoredRun, { signal, interrupt, report, outside }: Hands): Promise<string> {
  const datasets = await loadDatasets(run.snapshotId);
  const hasTest = datasets.test.documents.length > 0;
  const halt = AbortSignal.any([signal, interrupt]);
  const allowances = await allowancesOf(run, { loaded: datasets.eval, hasTest, signal: halt });
  const { append, ...stored } = storedLog(run, datasets.eval);
  const start = run.startConfig ? followFields(pipelineOf(run.startConfig), datasets.eval.schema) : undefined;
  const scoreOnTest = testScorer(run, datasets.test, report, halt);
  const review = await reviewRuleOf(run.projectId);
  const request = {
    ...datasets.eval,
    brief: run.brief,
    review,
    environment: allowances.tuning,
    start,
    signal,
    interrupt,
  };

  let stopReason = (await readEntries(run.id, ["stop"])).at(0)?.text;
  if (stopReason === undefined) {
    // An agent would take a model that has gone for a mistake of its own, and carry on without it.
    checkSetUp(allowances.tuning.models, run.brief.models);
    const result = await optimize({
      ...request,
      closing: allowances.closing,
      agent: await agentOf(run, datasets.eval, allowances, outside),
      log: {
        ...stored,
        report,
        // The optimizer waits here with its clock stopped, and hears of no failure: it cannot feel the test set.
        async append(entry) {
          await append(entry);
          await scoreOnTest().catch((err) => {
            if (!halt.aborted) log.warn({ err, runId: run.id }, "Test scoring failed, and will be tried again");
          });
          if (entry.iteration.number === 0) await measureBaseline(run, signal);
        },
      },
    });
    stopReason = result.stopReason;
    await writeIfIntact(datasets.eval, async (transaction) => {
      await writeEntry(run.id, { kind: "advice", fields: result.advice }, transaction);
      await writeEntry(run.id, { kind: "stop", text: result.stopReason }, transaction);
    });
  }
  const unlessCancelled = (error: unknown) => (signal.aborted ? undefined : Promise.reject(error));
  await scoreOnTest()
    .then(() => scoreOnTest(allowances.test))
    .catch(unlessCancelled);
  if (signal.aborted) return stopReason;

  if (!hasTest && isCrossValidated(run.brief, request.start)) {
    const measurement = await nestedEstimate({ ...request, report }).catch(unlessCancelled);
    if (!measurement) return "Cancelled during cross-validation. The best config is kept.";
    const { configId } = await db().iteration.findFirstOrThrow({
      where: { runId: run.id, kept: true },
      orderBy: { number: "desc" },
    });
    await saveHeldOut(run.id, { configId, measure: "nested", dataset: datasets.eval, measurement });
  }
  return stopReason;
}

/** A pause that a person has taken back meanwhile leaves the run queued, and a cancel that came meanwhile ends it. */
async function putDown(runId: string, message: string, wasAsked: boolean): Promise<void> {
  await updateRun(runId, { status: "paused", message });
  const { cancelRequested, pauseRequested } = await storedRun({ id: runId });
  if (cancelRequested) await endCancelled(runId);
  else if (wasAsked && !pauseRequested) await updateRun(runId, { status: "queued", message: AWAITS_WORKER });
}

async function takeUp(runId: string, loaded: Loaded, lost: AbortSignal, outside?: Outside): Promise<void> {
  lost.throwIfAborted();
  const run = await storedRun({ id: runId });
  if (run.endedAt || (run.status === "paused" && !outside)) return;
  if (run.cancelRequested) return endCancelled(runId);
  if (run.pauseRequested) return putDown(runId, "Paused.", true);
  const isOptimizing = (await readEntries(runId, ["stop"])).length === 0;
  if (run.brief.optimizer === "outside" && !outside && isOptimizing) return putDown(runId, AWAITS_OUTSIDE_AGENT, false);

  await updateRun(runId, { status: "running", startedAt: run.startedAt ?? new Date(), message: "Starting" });
  const { cancelled, paused, outdated, report, stop } = monitorRun(runId, loaded);
  try {
    const interrupt = AbortSignal.any([paused, lost, outdated, ...(outside ? [outside.left] : [])]);
    const hands = { signal: cancelled, interrupt, report, outside: outside?.drive };
    const stopReason = await tune(run, hands).finally(stop);
    lost.throwIfAborted();
    await endRun(runId, cancelled.aborted ? "cancelled" : "finished", stopReason);
  } catch (error) {
    lost.throwIfAborted();
    if (cancelled.aborted || paused.aborted) return putDown(runId, "Paused.", true);
    if (outside?.left.aborted) return putDown(runId, AWAITS_OUTSIDE_AGENT, false);
    // Whatever is wrong with a model, a person can mend it. Only the run's own limit cannot be changed.
    const canGoOn = error instanceof Pause || (error instanceof ModelError && error.fault !== "spend-limit");
    if (!canGoOn) throw error;
    await putDown(runId, error.message, false);
  }
}

/**
 * Takes a run from wherever its log ends to its end, or to a pause. Does nothing if it has ended, is paused or is in
 * other hands. A run for an outside agent goes on only in the process that passes its link to that agent, and that
 * agent has to open it again after a document was deleted.
 */
export function executeRun(runId: string, outside?: Outside): Promise<void> {
  const forFirstAttempt = [outside];
  return unlessTaken(`run ${runId}`, async (lost) => {
    const { snapshotId } = await storedRun({ id: runId });
    await despiteDeletions(snapshotId, (loaded) => takeUp(runId, loaded, lost, forFirstAttempt.pop()));
  });
}

export const runProcessor: Processor<"run"> = {
  concurrency: 2,
  process: ({ runId }) => executeRun(runId),
  progress: async ({ runId }) =>
    (await db().iteration.count({ where: { runId } })) + (await db().runEntry.count({ where: { runId } })),
  // Neither crashes nor a full disk need be the fault of the run, so a person can have it go on.
  giveUp: ({ runId }, error) =>
    error instanceof KeptCrashing || isDiskFull(error)
      ? putDown(runId, error.message, false)
      : endRun(runId, "failed", error.message),
  async unfinished() {
    const runs = await db().run.findMany({
      where: { status: { in: ["queued", "running"] } },
      orderBy: { createdAt: "asc" },
      select: { id: true },
    });
    return runs.map(({ id }) => ({ runId: id }));
  },
};
