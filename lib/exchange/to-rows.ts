import { formatPages, pageRuns } from "@/lib/page-runs";
import type { Schema } from "@/lib/schema/schema";
import { sectionsOf } from "@/lib/schema/sections";
import { hasSections } from "@/lib/schema/stages";
import { targetsOf } from "@/lib/schema/targets";
import { type Json, type JsonObject, type Scalar, valueAt } from "@/lib/values/json";
import {
  BLANK,
  type Column,
  DOCUMENT_HEADING,
  leadingColumns,
  PAGES_COLUMN,
  tableColumns,
  UNLABELLED,
  wholeColumn,
} from "./columns";

/** A row for each document, with each list in one cell; or a row for each line item. A packet has a row a section. */
export type RowShape = "document" | "line-item";

export type Exported = { name: string; values: JsonObject; extra?: Record<string, Scalar> };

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

function documentRows(columns: Column[], values: JsonObject): Scalar[][] {
  const lists = columns.map(({ table }) => table && valueAt(values, table.names));
  const count = Math.max(1, ...lists.map((list) => (Array.isArray(list) ? list.length : 0)));
  const rows = Array.from({ length: count }, (_, index) =>
    columns.map((column, at) => {
      if (!column.table) return cellOf(valueAt(values, column.names));
      const list = lists[at];
      return list === undefined
        ? UNLABELLED
        : cellOf(valueAt(Array.isArray(list) ? list[index] : null, column.names) ?? null);
    }),
  );
  // A row with nothing in it would read as a document that no one has labelled yet.
  return rows[0].every((cell) => cell === null || cell === "") ? [[BLANK, ...rows[0].slice(1)]] : rows;
}

/** Values in the schema's shape as the rows of a spreadsheet, headings first. `extra` columns come last. */
export function toRows({
  schema,
  shape,
  documents,
}: {
  schema: Schema;
  shape: RowShape;
  documents: Exported[];
}): Scalar[][] {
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
  return [[DOCUMENT_HEADING, ...columns.map(({ heading }) => heading), ...extras], ...rows];
}
