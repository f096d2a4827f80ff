import { columnsOf } from "@/lib/labels/places";
import type { ListField, Schema, ValueField } from "@/lib/schema/schema";
import { childPath, type Target, targetsOf } from "@/lib/schema/targets";
import { hasOneClass, hasOwnFields, hasSections } from "@/lib/schema/tasks";

/** What a column of a spreadsheet can hold. A list can be one column whole, or a column for each of its own. */
export type Column = {
  heading: string;
  field: ValueField | ListField;
  /** The way to its value: from the document or the section, or from the row when it has a `table`. */
  names: string[];
  table?: Target;
  className?: string;
};

export const DOCUMENT_HEADING = "File name";
export const SEGMENT_HEADING = "Segment";
export const HASH_HEADING = "File SHA-256";
/** The first cell under it holds the project's JSON Schema, since cells alone do not say what kind each field is. */
export const SCHEMA_HEADING = "DocTune fields";

export const CLASS_COLUMN: Column = {
  heading: "class",
  names: ["class"],
  field: { id: "class", name: "class", kind: "text" },
};
export const PAGES_COLUMN: Column = {
  heading: "pages",
  names: ["pages"],
  field: { id: "pages", name: "pages", kind: "text" },
};

/** Only in an extraction can rows be line items: in a packet they are sections. */
export function tableColumns(schema: Schema, table: Target): Column[] {
  if (!hasOwnFields(schema) || table.field.kind !== "list" || table.field.item.kind !== "group") return [];
  return columnsOf(table.field).map(({ names, field }) => ({
    heading: names.reduce(childPath, table.path),
    names,
    field,
    table,
  }));
}

export const wholeColumn = ({ path, names, field, className }: Target): Column => ({
  heading: path,
  names,
  field,
  className,
});

export function leadingColumns(schema: Schema): Column[] {
  if (hasSections(schema)) return [CLASS_COLUMN, PAGES_COLUMN];
  return hasOneClass(schema) ? [CLASS_COLUMN] : [];
}

export const allColumns = (schema: Schema): Column[] => [
  ...leadingColumns(schema),
  ...targetsOf(schema).flatMap((target) => [wholeColumn(target), ...tableColumns(schema, target)]),
];
