import { isEqual } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Label } from "@/lib/labels/label";
import { refitLabel } from "@/lib/labels/refit";
import { schemaProblems } from "@/lib/schema/check-schema";
import { schemaSchema } from "@/lib/schema/schema";
import { requestDrafts } from "@/lib/server/labels/request-drafts";
import { writeLabel } from "@/lib/server/labels/write-label";
import { operation } from "@/lib/server/operation";
import { refreshDocuments, withProjectLocked } from "./stored-project";

/** `before` is the schema that the edit began from. `reopened` counts the fields whose labels no longer fit. */
export const saveSchema = operation({
  input: z.object({ projectId: z.string(), before: schemaSchema, schema: schemaSchema }),
  needs: "tune",
  async run({ projectId, before, schema }, actor) {
    const [problem] = schemaProblems(schema).values();
    if (problem) throw new DocTuneError("invalid", problem);

    const reopened = await withProjectLocked(projectId, async (stored, transaction) => {
      if (!isEqual(stored.schema, before) && !isEqual(stored.schema, schema)) {
        throw new DocTuneError("conflict", "Someone else changed the fields meanwhile. Download yours, then reload.");
      }
      await transaction.project.update({ where: { id: projectId }, data: { schema } });
      const documents = await transaction.document.findMany({
        where: { projectId, revision: { gt: 0 } },
        select: { id: true, label: true },
      });
      const edit = {
        project: { ...stored, schema },
        authorId: actor.userId,
        changes: (label: Label) => refitLabel(schema, label),
      };
      let count = 0;
      for (const { id, label } of documents) {
        if (edit.changes(label as Label).length === 0) continue;
        const { applied } = await writeLabel(transaction, { ...edit, documentId: id });
        count += applied.filter((change) => change.before?.state !== change.after?.state).length;
      }
      await refreshDocuments(projectId, transaction);
      return count;
    });
    await requestDrafts(projectId);
    return { reopened };
  },
});
