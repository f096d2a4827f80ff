import { sumBy } from "es-toolkit";
import { z } from "zod";
import type { Split } from "@/lib/labels/split";
import { evidenceFor } from "@/lib/server/approvals/evidence";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { titleOf } from "@/lib/server/store/configs";
import { describeSnapshot } from "@/lib/server/store/describe-snapshot";
import { toFigure } from "@/lib/server/store/figure";
import { liveApproval } from "@/lib/server/store/live-config";
import { automationOf } from "@/lib/server/store/marks";
import { reviewRuleOf } from "@/lib/server/store/review-rule";

async function labelCounts(projectId: string) {
  const rows = await db().document.groupBy({ by: ["split", "progress"], where: { projectId }, _count: true });
  function countsOf(split: Split) {
    const count = (...progresses: string[]) =>
      sumBy(rows, (row) => (row.split === split && progresses.includes(row.progress) ? row._count : 0));
    const [done, open] = [count("done"), count("unlabelled", "started")];
    return { done, open, total: done + open + count("unclear") };
  }
  return { eval: countsOf("eval"), test: countsOf("test") };
}

/** The newest run that ended with a result, and its best config. */
async function newestResult(projectId: string) {
  const best = await db().iteration.findFirst({
    where: { kept: true, run: { projectId, endedAt: { not: null } } },
    orderBy: [{ run: { number: "desc" } }, { number: "desc" }],
    select: {
      config: { select: { id: true, number: true, name: true } },
      run: { select: { id: true, number: true, endedAt: true, snapshotId: true } },
    },
  });
  return best && { ...best, snapshot: await describeSnapshot(best.run.snapshotId) };
}

async function figuresOf(projectId: string, configId: string) {
  const evaluation = await evidenceFor(projectId, configId);
  if (!evaluation) return null;
  const automation = await automationOf(evaluation, await reviewRuleOf(projectId));
  return { ...toFigure(evaluation), automation };
}

/** Where one project stands: its labels, its best or live config, and what is waiting. */
export const getStanding = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const [labels, result, approval, unfinishedRun, toReview, processing, members] = await Promise.all([
      labelCounts(projectId),
      newestResult(projectId),
      liveApproval(projectId),
      db().run.findFirst({
        where: { projectId, endedAt: null },
        orderBy: { number: "asc" },
        select: { id: true, number: true, status: true },
      }),
      db().job.count({ where: { projectId, review: "waiting" } }),
      db().job.count({ where: { projectId, status: "queued" } }),
      db().member.count({ where: { projectId } }),
    ]);
    const config = approval?.config ?? result?.config;
    return {
      labels,
      unfinishedRun,
      toReview,
      processing,
      members,
      isLive: Boolean(approval?.config),
      /** The live config, or else the newest run's best. */
      config: config ? { id: config.id, title: titleOf(config), figures: await figuresOf(projectId, config.id) } : null,
      lastRun: result && {
        id: result.run.id,
        number: result.run.number,
        configId: result.config.id,
        documents: result.snapshot.evalDocuments + result.snapshot.testDocuments,
        /** No config has been approved or rolled back since it ended. */
        isUndecided:
          approval?.configId !== result.config.id && Number(result.run.endedAt) > Number(approval?.createdAt ?? 0),
      },
    };
  },
});

export type Standing = Awaited<ReturnType<typeof getStanding>>;
