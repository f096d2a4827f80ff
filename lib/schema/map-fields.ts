import type { Field, Schema } from "./schema";
import { childPath, itemPath } from "./targets";

/** A field with its path, which is how a config names it. */
export type Placed = { field: Field; path: string };

type Change = (field: Field, path: string) => Field;

const mapEach = (fields: Field[], parent: string, change: Change): Field[] =>
  fields.map((field) => mapField({ field, path: childPath(parent, field.name) }, change));

/** The field with itself and each field within it changed. */
export function mapField({ field, path }: Placed, change: Change): Field {
  if (field.kind === "group") return change({ ...field, fields: mapEach(field.fields, path, change) }, path);
  if (field.kind !== "list") return change(field, path);
  return change({ ...field, item: mapField({ field: field.item, path: itemPath(path) }, change) }, path);
}

/** The schema with every field changed, at every depth and in every class. */
export const mapFields = (schema: Schema, change: Change): Schema => ({
  ...schema,
  fields: mapEach(schema.fields, "", change),
  classes: schema.classes.map((each) => ({ ...each, fields: mapEach(each.fields, childPath("", each.name), change) })),
});
