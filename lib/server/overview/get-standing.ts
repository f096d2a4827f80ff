import { isEqual, sumBy } from "es-toolkit";
import { z } from "zod";
import type { Split } from "@/lib/labels/split";
import { type Schema, withoutRules } from "@/lib/schema/schema";
import { evidenceFor } from "@/lib/server/approvals/evidence";
import { db } from "@/lib/server/db";
import { isOnOffer, sinceLastChange } from "@/lib/server/improving/challenge-due";
import { operation } from "@/lib/server/operation";
import { assignedToOthers } from "@/lib/server/processing/review-queue";
import { titleOf } from "@/lib/server/store/configs";
import { describeSnapshot } from "@/lib/server/store/describe-snapshot";
import { toFigure } from "@/lib/server/store/figure";
import { liveApproval } from "@/lib/server/store/live-config";
import { automationOf } from "@/lib/server/store/marks";
import { storedProject } from "@/lib/server/store/projects";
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

/** The newest run that ended with a result, and its best config. One that started by itself counts once that is approved. */
async function newestResult(projectId: string) {
  const best = await db().iteration.findFirst({
    where: {
      kept: true,
      run: { projectId, endedAt: { not: null } },
      NOT: { run: { userId: null, snapshot: { challenge: { isNot: null } } }, config: { approvals: { none: {} } } },
    },
    orderBy: [{ run: { number: "desc" } }, { number: "desc" }],
    select: {
      config: { select: { id: true, number: true, name: true } },
      run: { select: { id: true, number: true, endedAt: true, snapshot: { select: { id: true, schema: true } } } },
    },
  });
  if (!best) return null;
  const { id, schema } = best.run.snapshot;
  const hasOldFields = !isEqual(withoutRules(schema as Schema), withoutRules((await storedProject(projectId)).schema));
  return { ...best, snapshot: await describeSnapshot(id), hasOldFields };
}

/** Sources that cannot be read, and destinations that are being tried again. */
const failingConnections = (projectId: string) =>
  db().connection.count({
    where: {
      projectId,
      OR: [{ problem: { not: null } }, { deliveries: { some: { dueAt: { not: null }, problem: { not: null } } } }],
    },
  });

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
  async run({ projectId }, actor) {
    const waiting = { projectId, review: "waiting" as const };
    const [labels, result, approval, unfinishedRun, toReview, processing, members] = await Promise.all([
      labelCounts(projectId),
      newestResult(projectId),
      liveApproval(projectId),
      db().run.findFirst({
        where: { projectId, endedAt: null },
        orderBy: { number: "asc" },
        select: { id: true, number: true, status: true },
      }),
      db().job.count({ where: waiting }),
      db().job.count({ where: { projectId, status: "queued" } }),
      db().member.count({ where: { projectId } }),
    ]);
    const [withOthers, failing, challenge] = await Promise.all([
      db().job.count({ where: { ...waiting, ...(await assignedToOthers(projectId, actor)) } }),
      failingConnections(projectId),
      sinceLastChange(projectId),
    ]);
    const config = approval?.config ?? result?.config;
    return {
      labels,
      unfinishedRun,
      toReview,
      /** Of those, how many are assigned to other people. */
      withOthers,
      failingConnections: failing,
      hasChallenger: Boolean(challenge?.last && isOnOffer(challenge.last)),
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
        hasOldFields: result.hasOldFields,
        /** No config has been approved or rolled back since it ended. */
        isUndecided:
          approval?.configId !== result.config.id && Number(result.run.endedAt) > Number(approval?.createdAt ?? 0),
      },
    };
  },
});

export type Standing = Awaited<ReturnType<typeof getStanding>>;
