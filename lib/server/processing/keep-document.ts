import type { z } from "zod";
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
import { refitCopy, writeLabel } from "@/lib/server/store/write-label";
import { jobUnderReview } from "./open-review";

/**
 * Gives a processed document a copy in the project's fields, whose label follows what reviewers settle. A file that a set
 * has is not added twice, and a copy of a test document stays on the test side. A lent copy is in neither set (see
 * documents/lent-copies.ts), and none is made of a document that a set has.
 */
export async function copyDocument(ids: z.infer<typeof jobInput>, by: { authorId: string | null; isLent?: boolean }) {
  const { projectId, jobId } = ids;
  const { document } = await jobUnderReview(ids);
  const { hash, pages } = document;
  const settings = readSettingsSchema.parse({});
  const fingerprint = await compute().fingerprint({ file: await localFile(hash), settings });

  return withProjectLocked(projectId, async (project, transaction) => {
    // The lock makes an edit that is being saved land either in `review` or, once this ends, in the copy.
    const [review] = await transaction.$queryRaw<{ label: Label }[]>`
      SELECT label FROM "Document" WHERE id = ${document.id} FOR UPDATE`;
    const job = await storedJob(ids, transaction);
    await holdFiles(transaction, [hash]);
    const first = (where: object) =>
      transaction.document.findFirst({ where: { ...inSets(projectId), ...where }, orderBy: { createdAt: "asc" } });
    const sameFile = await first({ hash });
    const sameText = await first({ fingerprint: { path: ["text"], equals: fingerprint.text ?? "" } });
    if (by.isLent && (sameFile || sameText)) return null;

    const side = by.isLent ? null : (sameText?.split ?? "eval");
    const name = `processed/${job.createdAt.toISOString().slice(0, 10)}/${job.name}`;
    const { id: keptId, split } =
      sameFile ??
      (job.keptId
        ? await transaction.document.update({ where: { id: job.keptId }, data: { split: side } })
        : await transaction.document.create({ data: { projectId, hash, pages, fingerprint, name, split: side } }));
    if (!sameFile) await refitCopy(transaction, project, keptId);
    await writeLabel(transaction, {
      project,
      documentId: keptId,
      authorId: by.authorId,
      changes: (copy) => carryOver(project.schema, { before: {}, after: review.label }, copy),
    });
    await transaction.$executeRaw`UPDATE "Job" SET "keptId" = ${keptId} WHERE id = ${jobId}`;
    return { keptId, split };
  });
}

/** Copies a processed document into the tuning set, where it outlives its batch. */
export const keepDocument = operation({
  input: jobInput,
  needs: "label",
  async run(ids, { userId }) {
    const kept = await copyDocument(ids, { authorId: userId });
    await requestDrafts(ids.projectId);
    return { keptId: kept?.keptId, split: kept?.split };
  },
});
