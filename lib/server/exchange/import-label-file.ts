import { isEqual } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { cleanName, documentMatcher } from "@/lib/exchange/file-names";
import { effectOfImport } from "@/lib/exchange/import-effect";
import { checkSize } from "@/lib/exchange/import-limits";
import { type LabelRecord, labelOfRecord } from "@/lib/exchange/label-record";
import { matchingSchema } from "@/lib/exchange/read-label-file";
import { formatCount } from "@/lib/format";
import type { Label } from "@/lib/labels/label";
import type { Schema } from "@/lib/schema/schema";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { inSets } from "@/lib/server/store/documents";
import { hasFields, refreshDocuments, storedProject, withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { writeLabel } from "@/lib/server/store/write-label";

type Known = { id: string; name: string; pages: number; hash: string; givenSegment: string | null; label: unknown };

/** The one document that a record is for, or why it has none. `earlier` holds the line that has claimed each. */
function documentOf(
  { document: name, hash, line }: LabelRecord,
  matches: Known[],
  earlier: Map<string, number>,
): Known | string {
  const [document, other] = matches;
  if (name === "") return "It names no document.";
  if (!document) return `No document in this project has this ${hash ? "file's SHA-256" : "name"}.`;
  if (other?.name === document.name) return "Two documents have this name. Rename one, or give each file's SHA-256.";
  if (other) return `It could be ${document.name} or ${other.name}. Write the folder too.`;
  if (earlier.has(document.id)) return `This document has its labels from row ${earlier.get(document.id)}.`;
  earlier.set(document.id, line);
  return document;
}

/** A record's line in the preview, and the changes to its document's label. `values` counts only those that go in. */
function planFor(schema: Schema, record: LabelRecord, document: Known | string) {
  const about = { line: record.line, named: record.document };
  if (typeof document === "string")
    return { row: { ...about, document: null, values: 0, changed: 0, replaced: [], problems: [document] } };
  const imported = labelOfRecord(schema, record, document.pages);
  const { changes, values, replaced, kept } = effectOfImport(schema, document.label as Label, imported.label);
  const keeps = kept > 0 ? [`${formatCount(kept, "value")} set in the reviewer will stay as set there.`] : [];
  const segment = record.segment === document.givenSegment ? undefined : record.segment;
  const changed = changes.length + (segment ? 1 : 0);
  const problems = [...record.problems, ...imported.problems, ...keeps];
  return {
    row: { ...about, document: document.name, values, changed, replaced, problems },
    write: { documentId: document.id, segment, label: imported.label },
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
      const select = { id: true, name: true, hash: true, givenSegment: true, pages: true, label: true };
      const documents = await transaction.document.findMany({ where: inSets(projectId), select });
      const match = documentMatcher(documents);
      const earlier = new Map<string, number>();
      const plans = records.map((record) =>
        planFor(schema, record, documentOf(record, match(cleanName(record.document), record.hash), earlier)),
      );
      const writes = plans.flatMap(({ write }) => write ?? []);

      // A file that names none of the documents does not give the project its fields either.
      if (apply && writes.length > 0) {
        await transaction.project.update({ where: { id: projectId }, data: { schema } });
        for (const { documentId, segment, label } of writes) {
          if (segment)
            await transaction.document.update({
              where: { id: documentId },
              data: { givenSegment: segment },
              select: { id: true },
            });
          await writeLabel(transaction, {
            project: { ...stored, schema },
            documentId,
            authorId: actor.userId,
            changes: (own) => effectOfImport(schema, own, label).changes,
          });
        }
        await refreshDocuments(projectId, transaction);
      }
      const rows = plans.map(({ row }) => row);
      return { schema, isNewSchema: !hasFields(stored.schema), table, unsettled, rows };
    });
    if (apply) await requestDrafts(projectId);
    return preview;
  },
});
