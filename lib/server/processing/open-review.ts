import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { changesTo } from "@/lib/labels/changes";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import { isSettled, type Label } from "@/lib/labels/label";
import { entriesAt, placesToConfirm } from "@/lib/labels/places";
import { compute } from "@/lib/server/compute";
import { pipelineOf } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { writeLabel } from "@/lib/server/labels/write-label";
import { operation } from "@/lib/server/operation";
import { withProjectLocked } from "@/lib/server/projects/stored-project";
import { localFile } from "@/lib/server/storage";
import type { Doubt } from "./doubts";
import { followLabel, placesInDoubt } from "./follow-label";
import { outputOf } from "./results";
import { jobInput, storedJob } from "./stored-batch";

/**
 * Makes a processed document one of the project's own, with the config's values as its drafts, so that what the reviewer
 * confirms is a label like any other. A copy of a test document stays on the test side.
 */
export const openReview = operation({
  input: jobInput,
  needs: "label",
  async run({ projectId, jobId }, actor) {
    const job = await storedJob({ projectId, jobId });
    const { hash, name, pages } = job;
    if (job.status !== "done" || !hash) throw new DocTuneError("conflict", "This document has no values to review.");
    if (job.review === "reviewed" && !job.documentId) {
      throw new DocTuneError(
        "conflict",
        "Its labels were deleted, so reviewing it again would undo the corrections in its result. Send the file again.",
      );
    }
    const { schema } = pipelineOf(job.batch.config);
    const fingerprint = await compute().fingerprint({
      file: await localFile(hash),
      settings: readSettingsSchema.parse({}),
    });

    return withProjectLocked(projectId, async (project, transaction) => {
      const sameText = { projectId, fingerprint: { path: ["text"], equals: fingerprint.text ?? "" } };
      const { id: documentId, split } =
        (await transaction.document.findFirst({ where: { projectId, hash }, orderBy: { createdAt: "asc" } })) ??
        (await transaction.document.create({
          data: {
            projectId,
            hash,
            pages,
            fingerprint,
            name: `processed/${job.createdAt.toISOString().slice(0, 10)}/${name}`,
            split:
              (await transaction.document.findFirst({ where: sameText, select: { split: true } }))?.split ?? "eval",
          },
        }));

      const draft = labelFromPrediction(schema, outputOf(job));
      const isBlind = split === "test" && project.blindTest;
      const unlabelled = (label: Label) =>
        placesToConfirm(project.schema, { ...draft, ...label }).flatMap((place) =>
          label[place] || isBlind ? [] : entriesAt(draft, place),
        );
      const { label } = await writeLabel(transaction, {
        project,
        documentId,
        authorId: actor.userId,
        changes: (label) => changesTo(label, Object.fromEntries(unlabelled(label))),
      });
      await transaction.job.update({ where: { id: jobId }, data: { documentId }, select: { id: true } });
      await followLabel(transaction, project, documentId, label);

      const doubts = job.doubts as Doubt[];
      const places = placesInDoubt({ config: schema, project: project.schema }, outputOf(job), doubts, label);
      const wasLabelled = places.length > 0 && places.every((place) => isSettled(label[place]));
      return { documentId, name, places, doubts, wasLabelled };
    });
  },
});

/** The oldest document that waits for review: after the given one if there is any, and otherwise from the start. */
export const getNextReview = operation({
  input: z.object({ projectId: z.string(), batchId: z.string().optional(), after: z.string().optional() }),
  needs: "view",
  async run({ after, ...scope }) {
    const where = { ...scope, review: "waiting" as const };
    const last = after ? await storedJob({ projectId: scope.projectId, jobId: after }) : undefined;
    const first = (more: object) =>
      db().job.findFirst({
        where: { ...where, id: { not: after }, ...more },
        orderBy: [{ createdAt: "asc" }, { position: "asc" }],
        select: { id: true },
      });
    const later = last && [
      { createdAt: { gt: last.createdAt } },
      { createdAt: last.createdAt, position: { gt: last.position } },
    ];
    const next = (later && (await first({ OR: later }))) ?? (await first({}));
    return { jobId: next?.id ?? null, waiting: await db().job.count({ where }) };
  },
});
