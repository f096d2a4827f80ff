import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import type { Label } from "@/lib/labels/label";
import { childPlace } from "@/lib/labels/places";
import type { Doubt } from "@/lib/pipeline/review/doubts";
import { isOpen, type Matches } from "@/lib/review/findings";
import { db, withLock } from "@/lib/server/db";
import { heldByOthers, tabSchema } from "@/lib/server/labels/lease";
import { operation } from "@/lib/server/operation";
import { jobInput, storedJob } from "@/lib/server/store/batches";
import { pipelineOf } from "@/lib/server/store/configs";
import { outputOf } from "@/lib/server/store/results";
import { placesInDoubt } from "@/lib/server/store/settle-result";

/** The job, with the document that holds its review. That is made at first asking, with the config's values as drafts. */
export async function jobUnderReview(ids: z.infer<typeof jobInput>) {
  const { batchId } = await storedJob(ids);
  return withLock(`batch ${batchId}`, async (transaction) => {
    const job = await storedJob(ids, transaction);
    const { projectId, hash, name, pages } = job;
    if (job.status !== "done" || !hash) throw new DocTuneError("conflict", "This document has no values to review.");
    const { schema } = pipelineOf(job.batch.config);
    if (job.documentId) {
      return { job, schema, document: await transaction.document.findUniqueOrThrow({ where: { id: job.documentId } }) };
    }
    if (job.review === "reviewed" && job.corrected !== null) {
      throw new DocTuneError(
        "conflict",
        "Its labels were deleted, so reviewing it again would undo the corrections in its result. Send the file again.",
      );
    }
    const label = labelFromPrediction(schema, outputOf(job));
    const document = await transaction.document.create({
      data: { projectId, hash, name, pages, label, split: null, jobs: { connect: { id: job.id } } },
    });
    return { job, schema, document };
  });
}

/** Opening changes no result and adds nothing to the tuning set. The review is in the fields of the batch's config. */
export const openReview = operation({
  input: jobInput,
  needs: "label",
  async run(ids) {
    const { job, schema, document } = await jobUnderReview(ids);
    const doubts = job.doubts as Doubt[];
    const unmatched = Object.values(job.matches as Matches).flatMap((match) => (isOpen(match) ? match.place : []));
    const places = [...placesInDoubt(schema, outputOf(job), doubts, document.label as Label), ...unmatched];
    // Rows are known by their ids, so that they stay marked when the reviewer adds or removes others.
    const predicted = labelFromPrediction(schema, outputOf(job));
    const doubtfulRows = doubts.flatMap(({ place, rows = [] }) =>
      rows.map((row) => childPlace(place, predicted[place]?.rows?.[row] ?? "")),
    );
    const { name, keptId, rejection } = job;
    const wasWaiting = job.review === "waiting";
    return { documentId: document.id, name, schema, places, doubtfulRows, doubts, keptId, rejection, wasWaiting };
  },
});

/**
 * The oldest document that waits for review and that nobody else has open: after the given one if there is any, and
 * otherwise from the start.
 */
export const getNextReview = operation({
  input: z.object({
    projectId: z.string(),
    batchId: z.string().optional(),
    after: z.string().optional(),
    tab: tabSchema.optional(),
  }),
  needs: "view",
  async run({ after, tab, ...scope }, actor) {
    const where = { ...scope, review: "waiting" as const };
    const isTaken = { document: { is: { lease: { is: heldByOthers(actor, tab) } } } };
    const last = after ? await storedJob({ projectId: scope.projectId, jobId: after }) : undefined;
    const first = (more: object) =>
      db().job.findFirst({
        where: { ...where, id: { not: after }, NOT: isTaken, ...more },
        orderBy: [{ createdAt: "asc" }, { position: "asc" }],
        select: { id: true },
      });
    const later = last && [
      { createdAt: { gt: last.createdAt } },
      { createdAt: last.createdAt, position: { gt: last.position } },
    ];
    const next = (later && (await first({ OR: later }))) ?? (await first({}));
    const withOthers = await db().job.count({ where: { ...where, ...isTaken } });
    return { jobId: next?.id ?? null, waiting: await db().job.count({ where }), withOthers };
  },
});
