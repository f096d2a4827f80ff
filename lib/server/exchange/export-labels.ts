import { countBy } from "es-toolkit";
import { z } from "zod";
import { SEGMENT_HEADING } from "@/lib/exchange/columns";
import { fileNameOf, namesakeFinder } from "@/lib/exchange/file-names";
import { illegibleIn } from "@/lib/exchange/label-record";
import { SHEET_TYPES } from "@/lib/exchange/write-sheet";
import type { Label } from "@/lib/labels/label";
import type { Schema } from "@/lib/schema/schema";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { type ZipEntry, zipOf } from "@/lib/server/http/download";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { truthsOf } from "@/lib/server/store/changed-truth";
import { inSets } from "@/lib/server/store/documents";
import { storedProject } from "@/lib/server/store/projects";
import type { JsonObject } from "@/lib/values/json";

async function documentsOf(projectId: string, schema: Schema) {
  const documents = await db().document.findMany({
    where: inSets(projectId),
    select: { id: true, name: true, hash: true, split: true, givenSegment: true },
    orderBy: { name: "asc" },
  });
  const truths = await truthsOf({ schema }, documents);
  const partlyIllegible = await db().$queryRaw<{ id: string; label: Label }[]>`
    SELECT id, label FROM "Document" WHERE "projectId" = ${projectId} AND label @@ '$.*.state == "illegible"'`;
  const illegible = new Map(partlyIllegible.map(({ id, label }) => [id, illegibleIn(schema, label)]));
  const hasNamesake = namesakeFinder(documents);
  return documents.map((document) => ({
    ...document,
    /** Given only where the name is not enough. */
    sha256: hasNamesake(document.name) ? document.hash : undefined,
    illegible: illegible.get(document.id),
    values: JSON.parse(truths.get(document.id) ?? "{}") as JsonObject,
  }));
}
type Exportable = Awaited<ReturnType<typeof documentsOf>>[number];

const isLabelled = ({ values, illegible = [] }: Exportable) => Object.keys(values).length + illegible.length > 0;
const pretty = (json: unknown) => Buffer.from(`${JSON.stringify(json, null, 2)}\n`);

/** The folder that `doctune optimize` takes: schema.json, then eval/ and test/ with labels beside the documents. */
async function folderEntries(schema: Schema, documents: Exportable[]): Promise<ZipEntry[]> {
  const stemOf = (name: string) => name.replace(/\.[^./]*$/, "");
  const keyOf = (name: string) => `/${stemOf(fileNameOf(name)).toLowerCase()}`;
  const uses = countBy(documents, ({ name }) => keyOf(name));
  const placed = documents.map((document, index) => {
    const folder = uses[keyOf(document.name)] > 1 ? `${index + 1}/` : "";
    return { ...document, path: `${document.split}/${folder}${fileNameOf(document.name)}` };
  });

  const entries: ZipEntry[] = [{ path: "schema.json", bytes: pretty(toJsonSchema(schema)) }];
  for (const document of placed) {
    entries.push({ path: document.path, file: (await localFile(document.hash)).path });
    const stem = /(^|[/.])schema$/i.test(stemOf(document.path)) ? document.path : stemOf(document.path);
    if (isLabelled(document)) entries.push({ path: `${stem}.json`, bytes: pretty(document.values) });
  }
  // What a file of plain values cannot say. A table comes whole, since an import takes it whole.
  const notes = placed.flatMap(({ path, givenSegment, values, illegible }) => {
    const record = { document: path, segment: givenSegment ?? undefined, values: illegible ? values : {}, illegible };
    return givenSegment === null && !illegible ? [] : `${JSON.stringify(record)}\n`;
  });
  return notes.length > 0 ? [...entries, { path: "segments.jsonl", bytes: Buffer.from(notes.join("")) }] : entries;
}

/** The confirmed values, in a form that imports again unchanged. */
export const exportLabels = operation({
  input: z.object({
    projectId: z.string(),
    format: z.enum(["zip", "json", "jsonl", "csv", "xlsx"]),
    rows: z.enum(["document", "line-item"]).default("document"),
  }),
  needs: "view",
  audit: { kind: "export", action: "Downloaded labels" },
  async run({ projectId, format, rows: shape }) {
    const { schema } = await storedProject(projectId);
    const documents = await documentsOf(projectId, schema);
    const name = `labels.${format}`;
    if (format === "zip") return { name, type: "application/zip", body: zipOf(await folderEntries(schema, documents)) };

    if (format === "csv" || format === "xlsx") {
      const hasSegments = documents.some(({ givenSegment }) => givenSegment !== null);
      const listed = documents.filter(isLabelled).map(({ name, sha256, values, illegible, givenSegment }) => ({
        name,
        hash: sha256,
        values,
        illegible,
        extra: hasSegments ? { [SEGMENT_HEADING]: givenSegment } : undefined,
      }));
      const sheets = [{ name: "Labels", shape }];
      const body = await compute().writeValues({
        format,
        schema,
        sheets,
        documents: JSON.stringify(listed),
        areLabels: true,
      });
      return { name, type: SHEET_TYPES[format], body };
    }
    const records = documents.filter(isLabelled).map(({ name, sha256, givenSegment, values, illegible }) => ({
      document: name,
      sha256,
      segment: givenSegment ?? undefined,
      values,
      illegible,
    }));
    const text =
      format === "json" ? JSON.stringify(records, null, 2) : records.map((each) => JSON.stringify(each)).join("\n");
    return { name, type: `application/${format}`, body: `${text}\n` };
  },
});
