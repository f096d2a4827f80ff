import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { heldByOthers, tabSchema } from "@/lib/server/labels/lease";
import { operation } from "@/lib/server/operation";
import { type Actor, may } from "@/lib/server/permissions";
import { jobInput, storedBatch, storedJob } from "@/lib/server/store/batches";

const inProject = z.object({ projectId: z.string() });

/** What is assigned to anyone else, such as a member who has left, is no one's. */
async function reviewersOf(projectId: string) {
  const members = await db().member.findMany({
    where: { projectId },
    select: { role: true, user: { select: { id: true, name: true } } },
    orderBy: { user: { name: "asc" } },
  });
  return members.flatMap(({ role, user }) => (may(role, "label") ? user : []));
}

export async function assignedToOthers(projectId: string, { userId }: Actor): Promise<Prisma.JobWhereInput> {
  const others = (await reviewersOf(projectId)).flatMap(({ id }) => (id === userId ? [] : id));
  return { assignee: { is: { id: { in: others } } } };
}

/**
 * The next waiting document that is not open with, or assigned to, someone else. A person's own come first, and last
 * those that they skipped or that were set aside. Within each, the oldest after the given one comes first.
 */
export const getNextReview = operation({
  input: inProject.extend({ batchId: z.string().optional(), after: z.string().optional(), tab: tabSchema.optional() }),
  needs: "view",
  async run({ after, tab, ...scope }, actor) {
    const me = actor.userId ?? "";
    const waiting = { ...scope, review: "waiting" as const };
    const isTaken = {
      OR: [
        { document: { is: { lease: { is: heldByOthers(actor, tab) } } } },
        await assignedToOthers(scope.projectId, actor),
      ],
    };
    const canWait = [{ skippedBy: { has: me } }, { holds: { has: "other-kind" } }];
    const last = after ? await storedJob({ projectId: scope.projectId, jobId: after }) : undefined;
    const isLater = last && {
      OR: [{ createdAt: { gt: last.createdAt } }, { createdAt: last.createdAt, position: { gt: last.position } }],
    };
    const first = (...conditions: Prisma.JobWhereInput[]) =>
      db().job.findFirst({
        where: { ...waiting, id: { not: after }, NOT: isTaken, AND: conditions },
        orderBy: [{ createdAt: "asc" }, { position: "asc" }],
        select: { id: true },
      });

    let next: { id: string } | null = null;
    for (const turn of [{ assigneeId: me, NOT: canWait }, { assigneeId: me }, { NOT: canWait }, {}])
      next ??= (isLater && (await first(turn, isLater))) ?? (await first(turn));
    const withOthers = await db().job.count({ where: { ...waiting, ...isTaken } });
    return { jobId: next?.id ?? null, waiting: await db().job.count({ where: waiting }), withOthers };
  },
});

// These two are plain SQL, since they change no result and so must leave `changedAt` alone.

/** Assigns one waiting document, or all that wait in a batch. A null user gives them back to everyone. */
export const assignDocuments = operation({
  input: inProject.extend({ batchId: z.string(), jobId: z.string().optional(), userId: z.string().nullable() }),
  needs: "label",
  async run({ jobId = null, userId, ...batch }) {
    await storedBatch(batch);
    if (userId !== null && !(await reviewersOf(batch.projectId)).some(({ id }) => id === userId))
      throw new DocTuneError("invalid", "Only a member of this project who may review can be assigned documents.");
    const assigned = await db().$executeRaw`
      UPDATE "Job" SET "assigneeId" = ${userId}, "skippedBy" = array_remove("skippedBy", ${userId}::text)
      WHERE "batchId" = ${batch.batchId} AND review = 'waiting' AND id = coalesce(${jobId}, id)`;
    return { assigned };
  },
});

/** Leaves a document to the others. It is offered to this person again when nothing else waits. */
export const skipDocument = operation({
  input: jobInput,
  needs: "label",
  async run(ids, { userId }) {
    const { id } = await storedJob(ids);
    await db().$executeRaw`
      UPDATE "Job" SET "skippedBy" = array_append(array_remove("skippedBy", ${userId}::text), ${userId}::text),
        "assigneeId" = nullif("assigneeId", ${userId})
      WHERE id = ${id} AND ${userId}::text IS NOT NULL`;
  },
});

/** Who has what, how long the oldest has waited, and the median times of the last 30 days. Times are in milliseconds. */
export const getReviewQueue = operation({
  input: inProject,
  needs: "view",
  async run({ projectId }) {
    const where = { projectId, review: "waiting" as const };
    const byAssignee = await db().job.groupBy({ by: "assigneeId", where, _count: true });
    const { _min: oldest } = await db().job.aggregate({ where, _min: { createdAt: true } });
    const [times] = await db().$queryRaw<{ reviewed: number; inReviewer: number | null; fromArrival: number | null }[]>`
      SELECT count(*)::int AS reviewed,
        percentile_cont(0.5) WITHIN GROUP (ORDER BY 1000 * extract(epoch FROM "reviewedAt" - "openedAt")) AS "inReviewer",
        percentile_cont(0.5) WITHIN GROUP (ORDER BY 1000 * extract(epoch FROM "reviewedAt" - "createdAt")) AS "fromArrival"
      FROM "Job" WHERE "projectId" = ${projectId} AND "reviewedAt" >= "openedAt" AND "reviewedAt" > now() - interval '30 days'`;
    return {
      ...times,
      age: oldest.createdAt && Math.max(0, Date.now() - oldest.createdAt.getTime()),
      setAside: await db().job.count({ where: { ...where, holds: { has: "other-kind" } } }),
      reviewers: (await reviewersOf(projectId)).map((user) => ({
        ...user,
        assigned: byAssignee.find(({ assigneeId }) => assigneeId === user.id)?._count ?? 0,
      })),
    };
  },
});
