import { partition, sortBy, union } from "es-toolkit";
import { isPaid, modelsNamed } from "@/lib/config/models-named";
import { DocTuneError } from "@/lib/errors";
import { briefBehind } from "@/lib/server/approvals/checks";
import { db } from "@/lib/server/db";
import { evaluateConfig } from "@/lib/server/evaluations/evaluate-config";
import type { Challenge } from "@/lib/server/generated/client";
import { systemActor } from "@/lib/server/permissions";
import { copyDocument } from "@/lib/server/processing/keep-document";
import { accountOf } from "@/lib/server/runs/allowances";
import { queueRuns, recordRuns } from "@/lib/server/runs/start-run";
import { pipelineOf, storedConfig } from "@/lib/server/store/configs";
import { type StoredProject, withProjectLocked } from "@/lib/server/store/projects";
import { extendSnapshot, takeSnapshot } from "@/lib/server/store/take-snapshot";
import type { Reason } from "./challenge-due";

/** Of the newest `considered` reviews, `used` are taken, and one in every `oneHeldBackIn` of those is not learned from. */
const REVIEWS = { considered: 500, used: 80, oneHeldBackIn: 4 };

/** The rest of a challenge's money is for the comparison. */
const RUNS_SHARE = 0.8;

/** What this calendar month's challenges have cost, in US dollars. */
export async function spentOnChallenges(projectId: string): Promise<number> {
  const now = new Date();
  const runs = await db().run.findMany({
    where: { projectId, userId: null, snapshot: { challenge: { isNot: null } } },
    select: { id: true },
  });
  const createdAt = { gte: new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth())) };
  const account = { in: runs.map(({ id }) => accountOf(id)) };
  return (await db().charge.aggregate({ where: { account, createdAt }, _sum: { dollars: true } }))._sum.dollars ?? 0;
}

/** Those that the live config got wrong or had not met the like of come first. */
async function chooseReviews(projectId: string, liveId: string) {
  const newest = await db().job.findMany({
    where: {
      projectId,
      review: "reviewed",
      checkedValues: { gt: 0 },
      documentId: { not: null },
      duplicateOfId: null,
      OR: [{ keptId: null }, { kept: { split: null } }],
    },
    orderBy: [{ createdAt: "desc" }, { position: "desc" }],
    take: REVIEWS.considered,
    select: { id: true, hash: true, wrongValues: true, knownLayout: true, batch: { select: { configId: true } } },
  });
  const inSets = await db().document.findMany({
    where: { projectId, split: { not: null }, hash: { in: newest.flatMap(({ hash }) => hash ?? []) } },
    select: { hash: true },
  });
  const fresh = newest.filter((job) => !inSets.some(({ hash }) => hash === job.hash));
  const chosen = sortBy(fresh, [(job) => Number(job.knownLayout && job.wrongValues === 0)]).slice(0, REVIEWS.used);
  // By a count that wanders, so that documents which arrive in turns are not all held back from one sender.
  const isHeldBack = (at: number) =>
    at % REVIEWS.oneHeldBackIn === Math.floor(at / REVIEWS.oneHeldBackIn) % REVIEWS.oneHeldBackIn;
  const ofLive = chosen.filter(({ batch }) => batch.configId === liveId).filter((_, at) => isHeldBack(at));
  return partition(chosen, (job) => ofLive.includes(job)).map((jobs) => jobs.map(({ id }) => id));
}

/** Freezes the two sets together with copies of reviewed documents. Neither set changes. */
export async function recordChallenge(project: StoredProject, due: { liveId: string; reason: Reason }): Promise<void> {
  const projectId = project.id;
  const [heldBack, toLearn] = await chooseReviews(projectId, due.liveId);
  const copies: string[] = [];
  for (const jobId of toLearn) {
    const copy = await copyDocument({ projectId, jobId }, { authorId: null, isLent: true }).catch((error) =>
      error instanceof DocTuneError && error.code !== "unavailable" ? null : Promise.reject(error),
    );
    if (copy) copies.push(copy.keptId);
  }
  if (copies.length === 0 || heldBack.length === 0) {
    const failure = "Too few of the reviewed documents are new to the tuning and test sets.";
    await db().challenge.create({ data: { projectId, ...due, failure, endedAt: new Date() } });
    return;
  }
  const sets = await takeSnapshot(projectId);
  const spendLimit = Math.max(0, project.monthlyBudget - (await spentOnChallenges(projectId)));
  await withProjectLocked(projectId, async (_, transaction) => {
    const { id: snapshotId, added: learnedFrom } = await extendSnapshot(transaction, sets.id, copies);
    await transaction.challenge.create({ data: { projectId, ...due, snapshotId, learnedFrom, heldBack, spendLimit } });
  });
}

/** Goes on from the live config, under its brief. With no money it is a search that calls no model. */
export async function startChallengeRun({ projectId, liveId, spendLimit }: Challenge, snapshotId: string) {
  const live = pipelineOf(await storedConfig(projectId, liveId));
  const earlier = await briefBehind(projectId, liveId);
  const mayPay = spendLimit > 0;
  const brief = {
    ...earlier,
    optimizer: mayPay && earlier.optimizer === "agent" ? ("agent" as const) : ("search" as const),
    models: mayPay ? union(earlier.models, modelsNamed(live)) : [],
    spendLimit: RUNS_SHARE * spendLimit,
  };
  const startConfigId = mayPay || !isPaid(live) ? liveId : undefined;
  const hasTest = (await db().snapshotDocument.count({ where: { snapshotId, split: "test" } })) > 0;
  // So that the approval can hold the two against each other on the test set.
  if (hasTest && !isPaid(live)) await evaluateConfig(systemActor, { projectId, configId: liveId, snapshotId });
  await queueRuns(await recordRuns({ projectId, briefs: [brief], startConfigId, snapshotId, userId: null }));
}
