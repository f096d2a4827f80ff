import { formatPages, pageRuns } from "@/lib/page-runs";
import type { Schema } from "@/lib/schema/schema";
import { sectionsOf } from "@/lib/schema/sections";
import { targetsOf } from "@/lib/schema/targets";
import { hasSections } from "@/lib/schema/tasks";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { type Json, type JsonObject, type Scalar, valueAt } from "@/lib/values/json";
import {
  type Column,
  DOCUMENT_HEADING,
  HASH_HEADING,
  leadingColumns,
  PAGES_COLUMN,
  SCHEMA_HEADING,
  tableColumns,
  wholeColumn,
} from "./columns";
import type { LabelRecord } from "./label-record";
import { BLANK, EMPTY_ROW, ILLEGIBLE, ILLEGIBLE_TABLE, marked, UNLABELLED } from "./markers";

/** A row for each document, with each list in one cell; or a row for each line item. A packet has a row a section. */
export type RowShape = "document" | "line-item";

export type Exported = Pick<LabelRecord, "values" | "illegible" | "hash"> & {
  name: string;
  extra?: Record<string, Scalar>;
};

const isPlainItem = (item: Json) => typeof item === "string" && /^[^;[\n(]([^;\n]*\S)?$/.test(item);

function cellOf(value: Json | undefined): Scalar {
  if (value === undefined) return UNLABELLED;
  if (value === null || typeof value !== "object") return value;
  return Array.isArray(value) && value.every(isPlainItem) ? value.join("; ") : JSON.stringify(value);
}

const pagesText = (pages: number[]) =>
  // An en dash, since a spreadsheet would take 1-3 for a date.
  pageRuns(pages).length === 1 ? formatPages(pages) : pages.join("; ");

function sectionRows(columns: Column[], values: JsonObject): Scalar[][] {
  return sectionsOf(values).map((section) =>
    columns.map((column) => {
      if (column.className === undefined) return column === PAGES_COLUMN ? pagesText(section.pages) : section.class;
      return column.className === section.class ? cellOf(valueAt(section.fields, column.names)) : null;
    }),
  );
}

/** A cell of a table's row. Past the table's last row there is nothing to say. */
function lineItemCell(list: Json | undefined, index: number, names: string[]): Scalar {
  if (list === undefined) return UNLABELLED;
  if (list === ILLEGIBLE) return ILLEGIBLE_TABLE;
  return Array.isArray(list) && index < list.length ? cellOf(valueAt(list[index], names)) : null;
}

const isEmpty = (cell: Scalar) => cell === null || cell === "";

function documentRows(columns: Column[], values: JsonObject): Scalar[][] {
  const lists = columns.map(({ table }) => table && valueAt(values, table.names));
  const count = Math.max(1, ...lists.map((list) => (Array.isArray(list) ? list.length : 0)));
  const rows = Array.from({ length: count }, (_, index) =>
    columns.map(({ table, names }, at) =>
      table ? lineItemCell(lists[at], index, names) : cellOf(valueAt(values, names)),
    ),
  );
  for (const [first, list] of lists.entries()) {
    const { table } = columns[first];
    if (!Array.isArray(list) || columns[first - 1]?.table === table) continue;
    for (const row of rows.slice(0, list.length))
      if (row.every((cell, at) => columns[at].table !== table || isEmpty(cell))) row[first] = EMPTY_ROW;
  }
  // A row with nothing in it would read as a document that no one has labelled yet.
  return rows[0].every(isEmpty) ? [[BLANK, ...rows[0].slice(1)]] : rows;
}

/**
 * Values in the schema's shape as the rows of a spreadsheet, headings first. `extra` columns come after the fields.
 * Where they `areLabels`, the rows also hold what an import needs to give them back unchanged, even to a new project.
 */
export function toRows(options: {
  schema: Schema;
  shape: RowShape;
  documents: Exported[];
  areLabels?: boolean;
}): Scalar[][] {
  const { schema, shape, areLabels } = options;
  const documents = options.documents.map(({ name, hash, values, illegible = [], extra }) => ({
    name,
    values: areLabels ? marked(values, illegible) : values,
    extra: { ...extra, ...(hash && { [HASH_HEADING]: hash }) } as Record<string, Scalar>,
  }));
  const columns = [
    ...leadingColumns(schema),
    ...targetsOf(schema).flatMap((target) => {
      const own = shape === "line-item" ? tableColumns(schema, target) : [];
      return own.length > 0 ? own : [wholeColumn(target)];
    }),
  ];
  const extras = [...new Set(documents.flatMap(({ extra = {} }) => Object.keys(extra)))];
  const rows = documents.flatMap(({ name, values, extra }) => {
    const own = hasSections(schema) ? sectionRows(columns, values) : documentRows(columns, values);
    return (own.length > 0 ? own : [columns.map(() => null)]).map((cells) => [
      name,
      ...cells,
      ...extras.map((key) => extra?.[key] ?? null),
    ]);
  });
  const headings = [DOCUMENT_HEADING, ...columns.map(({ heading }) => heading), ...extras];
  if (!areLabels) return [headings, ...rows];
  const fields = JSON.stringify(toJsonSchema(schema));
  return [[...headings, SCHEMA_HEADING], ...rows.map((row, index) => [...row, index === 0 ? fields : null])];
}
