import { readSettingsSchema } from "@/lib/config/read-settings";
import { carryOver } from "@/lib/labels/carry-over";
import type { Label } from "@/lib/labels/label";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { jobInput, storedJob } from "@/lib/server/store/batches";
import { inSets } from "@/lib/server/store/documents";
import { withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { holdFiles } from "@/lib/server/store/unused-files";
import { writeLabel } from "@/lib/server/store/write-label";
import { jobUnderReview } from "./open-review";

/**
 * Copies a processed document into the tuning set, where it outlives its batch. What reviewers settle, before or after,
 * becomes its label. A copy of a test document stays on the test side, and a file that a set has is not added twice.
 */
export const keepDocument = operation({
  input: jobInput,
  needs: "label",
  async run({ projectId, jobId }, actor) {
    const { job, document } = await jobUnderReview({ projectId, jobId });
    const { hash, pages } = document;
    const settings = readSettingsSchema.parse({});
    const fingerprint = await compute().fingerprint({ file: await localFile(hash), settings });

    const kept = await withProjectLocked(projectId, async (project, transaction) => {
      // The lock makes an edit that is being saved land either in `review` or, once this ends, in the copy.
      const [review] = await transaction.$queryRaw<{ label: Label }[]>`
        SELECT label FROM "Document" WHERE id = ${document.id} FOR UPDATE`;
      await storedJob({ projectId, jobId }, transaction);
      await holdFiles(transaction, [hash]);
      const first = (where: object) =>
        transaction.document.findFirst({ where: { ...inSets(projectId), ...where }, orderBy: { createdAt: "asc" } });
      const sameText = await first({ fingerprint: { path: ["text"], equals: fingerprint.text ?? "" } });
      const name = `processed/${job.createdAt.toISOString().slice(0, 10)}/${job.name}`;
      const { id: keptId, split } =
        (await first({ hash })) ??
        (await transaction.document.create({
          data: { projectId, hash, pages, fingerprint, name, split: sameText?.split ?? "eval" },
        }));
      await writeLabel(transaction, {
        project,
        documentId: keptId,
        authorId: actor.userId,
        changes: (copy) => carryOver(project.schema, { before: {}, after: review.label }, copy),
      });
      await transaction.job.update({ where: { id: jobId }, data: { keptId }, select: { id: true } });
      return { keptId, split };
    });
    await requestDrafts(projectId);
    return kept;
  },
});
