import { isEqual } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { cleanName, documentMatcher } from "@/lib/exchange/file-names";
import type { LabelRecord } from "@/lib/exchange/label-record";
import { matchingSchema } from "@/lib/exchange/read-label-file";
import { formatCount } from "@/lib/format";
import { changesBetween } from "@/lib/labels/changes";
import { labelFromValues } from "@/lib/labels/from-values";
import type { Label } from "@/lib/labels/label";
import { mergeImported } from "@/lib/labels/merge-imported";
import { countConfirmed } from "@/lib/labels/progress";
import type { Schema } from "@/lib/schema/schema";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { inSets } from "@/lib/server/documents/find-document";
import { checkSize } from "@/lib/server/imports/limits";
import { requestDrafts } from "@/lib/server/labels/request-drafts";
import { writeLabel } from "@/lib/server/labels/write-label";
import { operation } from "@/lib/server/operation";
import { hasFields, refreshDocuments, storedProject, withProjectLocked } from "@/lib/server/projects/stored-project";

type Known = { id: string; name: string; pages: number; label: unknown };

/** What a record would do to its document. */
function planFor(schema: Schema, record: LabelRecord, matches: Known[], earlier: Map<string, number>) {
  const refused = (problem: string) => ({ record, problems: [problem], values: 0, changed: 0 });
  if (record.document === "") return refused("It names no document.");
  if (matches.length === 0) return refused("No document in this project has this name.");
  if (matches.length > 1) return refused(`It could be ${matches[0].name} or ${matches[1].name}. Write the folder too.`);
  const [document] = matches;
  if (earlier.has(document.id)) return refused(`This document has its labels from row ${earlier.get(document.id)}.`);
  earlier.set(document.id, record.line);

  const imported = labelFromValues(schema, record.values, {
    state: "confirmed",
    origin: "import",
    pages: document.pages,
  });
  const own = document.label as Label;
  const { label, kept } = mergeImported(schema, own, imported.label);
  const keeps = kept > 0 ? [`${formatCount(kept, "value")} set in the reviewer will stay as set there.`] : [];
  return {
    record,
    document,
    imported: imported.label,
    problems: [...record.problems, ...imported.problems, ...keeps],
    values: countConfirmed(schema, imported.label).values,
    changed: changesBetween(own, label).length,
  };
}

/** Says how a file of labels matches the project's fields and documents. With `apply`, the labels also go in. */
export const importLabelFile = operation({
  input: z.object({
    projectId: z.string(),
    name: z.string(),
    base64: z.string(),
    matching: matchingSchema.default({}),
    apply: z.boolean().default(false),
  }),
  needs: "label",
  async run({ projectId, name, base64, matching, apply }, actor) {
    const bytes = Buffer.from(base64, "base64");
    checkSize("labels.json", bytes.length);
    const before = await storedProject(projectId);
    const names = await db().document.findMany({ where: inSets(projectId), select: { name: true } });
    if (names.length === 0) throw new DocTuneError("invalid", "Add the documents first, and then their labels.");
    // Read before the lock is taken, since a thread may be long in coming.
    const { schema, records, unsettled, ambiguity, table } = await compute().readLabelFile({
      name,
      bytes,
      matching,
      schema: hasFields(before.schema) ? before.schema : undefined,
      documents: names.map((document) => document.name),
    });
    if (apply && ambiguity) throw new DocTuneError("invalid", `${ambiguity} Say which under “Labels in and out”.`);

    const preview = await withProjectLocked(projectId, async (stored, transaction) => {
      if (!isEqual(stored.schema, before.schema))
        throw new DocTuneError("conflict", "The fields changed while this file was being read. Import it again.");
      const select = { id: true, name: true, pages: true, label: true };
      const documents = await transaction.document.findMany({ where: inSets(projectId), select });
      const match = documentMatcher(documents);
      const earlier = new Map<string, number>();
      const plans = records.map((record) => planFor(schema, record, match(cleanName(record.document)), earlier));

      if (apply) {
        await transaction.project.update({ where: { id: projectId }, data: { schema } });
        for (const plan of plans) {
          if (!("document" in plan)) continue;
          const { document, record, imported } = plan;
          if (record.segment)
            await transaction.document.update({
              where: { id: document.id },
              data: { givenSegment: record.segment },
              select: { id: true },
            });
          const changes = (label: Label) => changesBetween(label, mergeImported(schema, label, imported).label);
          await writeLabel(transaction, {
            project: { ...stored, schema },
            documentId: document.id,
            authorId: actor.userId,
            changes,
          });
        }
        await refreshDocuments(projectId, transaction);
      }
      const rows = plans.map(({ record, problems, values, changed, ...plan }) => ({
        line: record.line,
        named: record.document,
        document: "document" in plan ? plan.document.name : null,
        values,
        changed,
        problems,
      }));
      return { schema, isNewSchema: !hasFields(stored.schema), table, unsettled, rows };
    });
    if (apply) await requestDrafts(projectId);
    return preview;
  },
});
