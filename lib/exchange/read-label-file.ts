import { attempt } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { inferSchema } from "@/lib/schema/infer-schema";
import type { Schema } from "@/lib/schema/schema";
import { allColumns, DOCUMENT_HEADING } from "./columns";
import { cleanName, documentMatcher, isWorkbook } from "./file-names";
import { fromRows } from "./from-rows";
import { jsonRecords } from "./json-records";
import type { LabelRecord } from "./label-record";
import { findTable, listsDocuments, matchColumns, type Role, type Table } from "./match-columns";
import { type Conventions, conventionsSchema } from "./read-cell";
import { readDelimited } from "./read-delimited";
import { schemaFromTable, takeSchemaColumn } from "./schema-from-table";
import { cellAt } from "./sheet";

/** What a person can correct in the preview. */
export const matchingSchema = conventionsSchema.extend({
  roles: z
    .array(z.union([z.enum(["document", "hash", "segment", "ignore"]), z.templateLiteral(["field:", z.string()])]))
    .optional(),
});

export type LabelFileRequest = {
  name: string;
  bytes: Uint8Array;
  /** Undefined for a project that has no fields yet: they are then worked out from the file. */
  schema: Schema | undefined;
  matching: z.infer<typeof matchingSchema>;
  /** The names of the project's documents. */
  documents: string[];
};

export type LabelFileReading = {
  schema: Schema;
  records: LabelRecord[];
  unsettled: (keyof Conventions)[];
  /** The first value that could be read in two ways. */
  ambiguity?: string;
  table?: { name: string; columns: { heading: string; example: string; role: Role }[] };
};

function checkRoles(roles: Role[], count: number): void {
  const used = roles.filter((role) => role !== "ignore");
  if (roles.length !== count || !used.includes("document"))
    throw new DocTuneError("invalid", "Choose the column of file names.");
  if (new Set(used).size < used.length) throw new DocTuneError("invalid", "Two columns are matched to the same thing.");
}

function inferFields(table: Table, given: Role[] | undefined, isDocument: (name: string) => boolean): Schema {
  const roles = given ?? matchColumns(table, [], isDocument);
  if (!given && !listsDocuments(table, roles, isDocument))
    throw new DocTuneError("invalid", `No column of file names was found. Head that column “${DOCUMENT_HEADING}”.`);
  const headings = table.headings.map((heading, at) => (given?.[at] === "ignore" ? "" : heading));
  return schemaFromTable({ ...table, headings }, roles);
}

async function readTable(
  { name, bytes, schema: own, matching }: LabelFileRequest,
  isDocument: (name: string) => boolean,
): Promise<LabelFileReading> {
  const sheets = isWorkbook(name) ? await (await import("./read-workbook")).readWorkbook(bytes) : readDelimited(bytes);
  const { table, readSchema } = takeSchemaColumn(findTable(sheets, own ? allColumns(own) : [], isDocument));
  const { roles: given, ...conventions } = matching;
  if (given) checkRoles(given, table.headings.length);
  const schema = own ?? readSchema() ?? inferFields(table, given, isDocument);
  const roles = given ?? matchColumns(table, allColumns(schema), isDocument);
  const columns = table.headings.map((heading, at) => {
    const example = table.rows.find((row) => cellAt(row, at).text !== "");
    return { heading, example: example ? cellAt(example, at).text.slice(0, 80) : "", role: roles[at] };
  });
  return { schema, ...fromRows({ schema, table, roles, conventions }), table: { name: table.name, columns } };
}

function namesOneOf(documents: string[]): (name: string) => boolean {
  const match = documentMatcher(documents.map((name) => ({ name })));
  return (name) => name !== "" && match(cleanName(name)).length > 0;
}

/** Whether a workbook is a document itself, such as an invoice, and not a table of labels for `documents`. */
export async function isDocumentWorkbook({ bytes, documents }: Pick<LabelFileRequest, "bytes" | "documents">) {
  const isDocument = namesOneOf(documents);
  const sheets = await (await import("./read-workbook")).readWorkbook(bytes);
  const [, table] = attempt(() => findTable(sheets, [], isDocument));
  return !table || !listsDocuments(table, matchColumns(table, [], isDocument), isDocument);
}

/** Reads a file that holds the labels of many documents: JSON, JSON Lines, CSV or XLSX. */
export async function readLabelFile(request: LabelFileRequest): Promise<LabelFileReading> {
  const isDocument = namesOneOf(request.documents);
  if (/\.(csv|tsv|txt|xlsx)$/i.test(request.name)) return readTable(request, isDocument);
  if (!/\.(json|jsonl|ndjson)$/i.test(request.name)) {
    throw new DocTuneError(
      "invalid",
      "Labels can be read from CSV, XLSX, JSON and JSON Lines. Save the file as one of those.",
    );
  }
  const records = jsonRecords(request.name, request.bytes, isDocument);
  if (records.length === 0) throw new DocTuneError("invalid", "This file holds no labels.");
  return { records, unsettled: [], schema: request.schema ?? inferSchema(records.map(({ values }) => values)) };
}
