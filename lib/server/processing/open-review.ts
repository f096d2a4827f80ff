import { pick } from "es-toolkit";
import type { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import type { Label } from "@/lib/labels/label";
import { childPlace } from "@/lib/labels/places";
import type { Doubt } from "@/lib/pipeline/review/doubts";
import { isOpen, type Matches } from "@/lib/review/findings";
import { db, withLock } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { jobInput, storedJob } from "@/lib/server/store/batches";
import { pipelineOf } from "@/lib/server/store/configs";
import { inSets } from "@/lib/server/store/documents";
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
    const places = [...placesInDoubt(schema, job, document.label as Label), ...unmatched];
    // Rows are known by their ids, so that they stay marked when the reviewer adds or removes others.
    const predicted = labelFromPrediction(schema, outputOf(job));
    const doubtfulRows = doubts.flatMap(({ place, rows = [] }) =>
      rows.map((row) => childPlace(place, predicted[place]?.rows?.[row] ?? "")),
    );
    const wasWaiting = job.review === "waiting";
    if (wasWaiting) await db().$executeRaw`UPDATE "Job" SET "openedAt" = ${new Date()} WHERE id = ${job.id}`;
    const about = pick(job, ["name", "batchId", "rejection", "assigneeId"]);
    // A lent copy is not kept.
    const kept = await db().document.findFirst({
      where: { id: job.keptId ?? "", ...inSets(ids.projectId) },
      select: { id: true },
    });
    const state = { wasWaiting, isAudited: job.auditChance !== null, keptId: kept?.id ?? null };
    return { ...about, ...state, documentId: document.id, schema, places, doubtfulRows, doubts };
  },
});
