import { briefSchema, isCrossValidated } from "@/lib/optimizer/brief";
import { FULL_RUN, undoneIn } from "@/lib/optimizer/run-log";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { pipelineOf } from "@/lib/server/store/configs";
import { describeSnapshot } from "@/lib/server/store/describe-snapshot";
import { storedEvaluation } from "@/lib/server/store/evaluations";
import { FIGURE_COLUMNS, figureOf } from "@/lib/server/store/figure";
import { automationOf } from "@/lib/server/store/marks";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import { noSuchRun, runInput } from "@/lib/server/store/runs";
import { adviceView } from "./advice-view";
import { agentView, spendView } from "./agent-view";

async function iterationsOf(runId: string, snapshotId: string) {
  const evaluations = {
    where: { snapshotId },
    select: { ...FIGURE_COLUMNS, documents: true },
  };
  const rows = await db().iteration.findMany({
    where: { runId },
    orderBy: { number: "asc" },
    select: {
      number: true,
      key: true,
      title: true,
      hypothesis: true,
      verdict: true,
      kept: true,
      config: { select: { id: true, number: true, parentId: true, evaluations } },
    },
  });
  const undone = undoneIn(rows);
  return rows.flatMap(({ config: { evaluations, ...config }, key, ...iteration }) => {
    const tuning = figureOf(evaluations, "eval");
    if (!tuning) return [];
    return {
      ...iteration,
      /** Neither the starting point nor the closing measurement is. */
      isChange: iteration.number > 0 && key !== FULL_RUN,
      /** Kept at the time, and dropped when the winner gave way to an earlier config. */
      isUndone: undone.includes(iteration.number),
      config,
      eval: tuning,
      /** Fewer than the tuning set holds for a paid config that was decided on a few. */
      measuredOn: evaluations.find(({ measure }) => measure === "eval")?.documents ?? 0,
      test: figureOf(evaluations, "test"),
      nested: figureOf(evaluations, "nested"),
    };
  });
}

/** What the best config would do alone. While it waits for its test score, the last one that has such a score stays up. */
async function outlookOf(projectId: string, iterations: Awaited<ReturnType<typeof iterationsOf>>, hasEnded: boolean) {
  const best = iterations.findLast(({ kept }) => kept);
  if (!best) return { automation: null, layouts: null };
  const shown = (!hasEnded && iterations.findLast(({ kept, test }) => kept && test)) || best;
  const [headline, tuning] = await Promise.all(
    [shown.test ?? shown.nested ?? shown.eval, shown.eval].map(({ evaluationId }) =>
      storedEvaluation({ projectId, evaluationId }),
    ),
  );
  const automation = await automationOf(headline, await reviewRuleOf(projectId));
  return {
    automation: { ...automation, measure: headline.measure, iteration: shown.number },
    layouts: tuning.summary.layouts ?? null,
  };
}

/** All that a run's page shows, as it stands now. */
export const getRun = operation({
  input: runInput,
  needs: "view",
  async run({ projectId, runId }) {
    const run = await db().run.findFirst({
      where: { id: runId, projectId },
      include: { user: { select: { name: true } }, startConfig: true },
    });
    if (!run) throw noSuchRun();
    const [iterations, snapshot] = await Promise.all([
      iterationsOf(runId, run.snapshotId),
      describeSnapshot(run.snapshotId),
    ]);
    const brief = briefSchema.parse(run.brief);
    const best = iterations.findLast(({ kept }) => kept);
    const { id, number, revision, status, message, cancelRequested } = run;
    return {
      id,
      projectId,
      number,
      revision,
      status,
      message,
      cancelRequested,
      snapshot,
      iterations,
      brief,
      ...(await outlookOf(projectId, iterations, run.endedAt !== null)),
      pauseRequested: run.pauseRequested,
      isCrossValidated: isCrossValidated(brief, run.startConfig?.yaml ? pipelineOf(run.startConfig) : undefined),
      isRepeated: run.experiment !== null,
      agent: await agentView(runId, brief),
      advice: await adviceView({ projectId, runId }),
      spend: await spendView(runId),
      startedBy: run.user?.name ?? null,
      createdAt: run.createdAt.toISOString(),
      startedAt: run.startedAt?.toISOString() ?? null,
      endedAt: run.endedAt?.toISOString() ?? null,
      /** The number of the winning iteration so far: the last one kept. */
      best: best?.number ?? null,
      nested: best?.nested ?? null,
    };
  },
});

export type RunView = Awaited<ReturnType<typeof getRun>>;
export type IterationView = RunView["iterations"][number];
