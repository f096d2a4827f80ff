import { readFile, stat } from "node:fs/promises";
import { isEqual, minBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { documentMatcher, folderOf } from "@/lib/exchange/file-names";
import { checkSize } from "@/lib/exchange/import-limits";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { inferSchema } from "@/lib/schema/infer-schema";
import type { Schema } from "@/lib/schema/schema";
import { hasFields } from "@/lib/server/store/projects";
import type { JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";
import type { ImportReport, IncomingFile } from "./import-report";

export type LabelFile = { name: string; values: JsonObject };

export async function readJsonObject({ name, path }: IncomingFile): Promise<JsonObject> {
  checkSize(name, (await stat(path)).size);
  return parseJsonObject(await readFile(path), "This file");
}

/** Each document's label file. One is looked for among the documents that came with it, and then in the project. */
export async function readLabels<Document extends { name: string }>(
  files: IncomingFile[],
  documents: { incoming: Document[]; existing: Document[]; refused: { name: string }[] },
  report: ImportReport,
): Promise<Map<Document, LabelFile>> {
  // The labels of a refused document must not fall to another of its name.
  const refused = new Set(documents.refused);
  const matchers = [
    documentMatcher([...documents.incoming, ...documents.refused] as Document[]),
    documentMatcher(documents.existing),
  ];
  const claims = files.map((file) => ({
    file,
    matches: matchers.map((match) => match(file.name)).find((found) => found.length > 0) ?? [],
  }));
  const isBeside = ({ file, matches }: (typeof claims)[number]) =>
    folderOf(file.name) === folderOf(matches[0]?.name ?? "");

  const labels = new Map<Document, LabelFile>();
  for (const { file, matches } of claims.toSorted((a, b) => Number(isBeside(b)) - Number(isBeside(a)))) {
    await report.attempt(file.name, async () => {
      const refuse = (message: string) => new DocTuneError("invalid", message);
      if (matches.length === 0) throw refuse("No document has this name. The labels of a.pdf go in a.json.");
      if (matches.length > 1) throw refuse(`These labels could be for ${matches[0].name} or ${matches[1].name}.`);
      if (refused.has(matches[0])) throw refuse("The document of these labels was not imported.");
      const earlier = labels.get(matches[0]);
      if (earlier) throw refuse(`${matches[0].name} already has its labels from ${earlier.name}.`);
      labels.set(matches[0], { name: file.name, values: await readJsonObject(file) });
    });
  }
  return labels;
}

/** The schema that came with the files: of several, the one nearest the top. */
export async function readSchema(files: IncomingFile[], report: ImportReport) {
  const file = minBy(files, ({ name }) => name.length);
  for (const other of files.filter((each) => each !== file)) {
    await report.tell(other.name, "skipped", `A project has one schema, and ${file?.name} came with this one.`);
  }
  if (!file) return undefined;
  return {
    name: file.name,
    schema: await report.attempt(file.name, async () => fromJsonSchema(await readJsonObject(file))),
  };
}

/** The project's own schema if it has one, or else the one given, or else the one that the labels follow. */
export async function settleSchema(
  own: Schema,
  given: Awaited<ReturnType<typeof readSchema>>,
  labels: LabelFile[],
  report: ImportReport,
): Promise<Schema> {
  if (given?.schema) {
    if (!hasFields(own) || isEqual(own, given.schema)) await report.tell(given.name, "imported");
    else await report.tell(given.name, "skipped", "The project already has its fields, and keeps them.");
  }
  if (hasFields(own)) return own;
  if (given) return given.schema ?? own;
  const filled = labels.map(({ values }) => values).filter((values) => Object.keys(values).length > 0);
  if (filled.length === 0) return own;
  try {
    const schema = inferSchema(filled);
    report.notes.push("No schema.json came with the files, so the fields were worked out from the labels.");
    return schema;
  } catch (error) {
    if (!(error instanceof DocTuneError)) throw error;
    report.notes.push(`No fields could be worked out from the labels. ${error.message}`);
    return own;
  }
}
