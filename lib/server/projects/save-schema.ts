import { isEqual } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { changesBetween } from "@/lib/labels/changes";
import { fitLabel, refitLabel } from "@/lib/labels/refit";
import { schemaProblems } from "@/lib/schema/check-schema";
import { Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import { nameOf } from "@/lib/server/permissions";
import { refreshDocuments, type StoredProject, type Transaction, withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { writeLabel } from "@/lib/server/store/write-label";
import { documentsToRefit, schemaChangeInput } from "./schema-change";

/** Returns how many confirmed labels became drafts. */
async function refitDocuments(transaction: Transaction, project: StoredProject, authorId: string | null) {
  // No label changes between being read and being rewritten.
  await transaction.$executeRaw`SELECT FROM "Document" WHERE "projectId" = ${project.id} AND split IS NOT NULL FOR NO KEY UPDATE`;
  let reopened = 0;
  for await (const { id, ...stored } of documentsToRefit(transaction, project.id)) {
    const { label, refit } = refitLabel(project.schema, stored.label, stored.lastRefit);
    const changes = changesBetween(stored.label, label);
    if (changes.length > 0)
      await writeLabel(transaction, { project, documentId: id, authorId, changes: () => changes });
    reopened += changes.filter(
      ({ before, after }) => before?.state === "confirmed" && after?.state === "drafted",
    ).length;

    const draft = fitLabel(project.schema, stored.draft);
    if (isEqual([draft, refit], [stored.draft, stored.lastRefit])) continue;
    await transaction.document.updateMany({ where: { id }, data: { draft, lastRefit: refit ?? Prisma.DbNull } });
  }
  return reopened;
}

/** Labels are rewritten to fit, in a way that the next change can take back. Results and configs stay as they are. */
export const saveSchema = operation({
  input: schemaChangeInput,
  needs: "tune",
  async run({ projectId, before, schema }, actor) {
    const [problem] = schemaProblems(schema).values();
    if (problem) throw new DocTuneError("invalid", problem);

    const replacedBy = await nameOf(actor);
    const reopened = await withProjectLocked(projectId, async (stored, transaction) => {
      if (isEqual(stored.schema, schema)) return 0;
      if (!isEqual(stored.schema, before)) {
        throw new DocTuneError("conflict", "Someone else has just changed the fields. Save again to add your changes.");
      }
      const number = 1 + (await transaction.earlierSchema.count({ where: { projectId } }));
      const earlierSchemas = { create: { number, schema: stored.schema, replacedBy } };
      await transaction.project.update({ where: { id: projectId }, data: { schema, earlierSchemas } });
      const count = await refitDocuments(transaction, { ...stored, schema }, actor.userId);
      await refreshDocuments(projectId, transaction);
      return count;
    });
    await requestDrafts(projectId);
    return { reopened };
  },
});
