import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { resultOf } from "@/lib/server/store/results";

export const resultQuery = z.object({
  changedSince: z.iso.datetime({ offset: true }).optional().describe("Only those that changed at or after this time."),
  reference: z.string().max(1000).optional().describe("Only those that were sent with this reference."),
  cursor: z.string().max(100).optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

/** Holds the place itself, so the next page is found even if that document has changed or gone since. */
function after(cursor: string) {
  const [, time, id] = /^(\d{1,14})-(\w+)$/.exec(cursor) ?? [];
  if (!id) throw new DocTuneError("invalid", "A cursor is the `next` of an earlier answer.");
  const changedAt = new Date(Number(time));
  return { OR: [{ changedAt: { gt: changedAt } }, { changedAt, id: { gt: id } }] };
}

/** A project's processed documents, in the order in which they last changed. */
export const listResults = operation({
  input: resultQuery.extend({ projectId: z.string() }),
  needs: "view",
  audit: { kind: "view", action: "Listed results" },
  async run({ projectId, changedSince, reference, cursor, limit }) {
    const jobs = await db().job.findMany({
      where: { projectId, reference, changedAt: { gte: changedSince }, ...(cursor && after(cursor)) },
      orderBy: [{ changedAt: "asc" }, { id: "asc" }],
      take: limit + 1,
    });
    const last = jobs.length > limit ? jobs[limit - 1] : undefined;
    return {
      results: jobs.slice(0, limit).map(resultOf),
      next: last ? `${last.changedAt.getTime()}-${last.id}` : null,
    };
  },
});
