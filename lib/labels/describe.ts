import { upperFirst } from "es-toolkit";
import { formatCount } from "@/lib/format";
import type { Field, Schema } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { isBlank, nameInPointer, type Scalar } from "@/lib/values/json";
import type { Entry } from "./label";
import { CLASS_PLACE, SECTIONS_PLACE } from "./places";

/** A field's name as a heading: `invoice_number` and `invoiceNumber` read "Invoice number". */
export const titleOf = (name: string): string =>
  upperFirst(
    name
      .replaceAll("_", " ")
      .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
      .trim(),
  ) || name;

/** The names that lead to a field, as one heading: "Buyer › Name". */
export const headingOf = (names: string[]): string => names.map(titleOf).join(" › ");

function namesAlong(fields: Field[], [id, ...rest]: string[]): string[] {
  if (id === undefined) return [];
  const field = fields.find((each) => each.id === id);
  if (!field) return ["a field that was removed"];
  const inner = field.kind === "list" ? field.item : field;
  const below = inner.kind === "group" ? namesAlong(inner.fields, field.kind === "list" ? rest.slice(1) : rest) : [];
  return [field.name, ...below];
}

/** The names of the fields that lead to a place, such as `line_items › amount`. */
export function describePlace(schema: Schema, place: string, write = (name: string) => name): string {
  const ids = place.split("/").slice(1).map(nameInPointer);
  if (hasOwnFields(schema)) return namesAlong(schema.fields, ids).map(write).join(" › ");
  if (place === CLASS_PLACE || place === SECTIONS_PLACE) return write(ids[0]);
  const [, , classId, ...rest] = ids;
  const { name = "section", fields = [] } = schema.classes.find(({ id }) => id === classId) ?? {};
  return [name, ...namesAlong(fields, rest)].map(write).join(" › ");
}

/** A value as it is typed and shown. */
export const textOf = (value: Scalar | undefined): string =>
  typeof value === "boolean" ? (value ? "Yes" : "No") : String(value ?? "");

/** An entry in a few words, for history and conflicts. */
export function describeEntry(schema: Schema, place: string, entry: Entry | null): string {
  if (!entry) return "not labelled";
  if (entry.state === "illegible") return "illegible";
  if (entry.rows) return formatCount(entry.rows.length, "row");
  if (entry.sections) return `cuts before pages ${entry.sections.map(({ pages }) => pages[0]).join(", ")}`;
  if (isBlank(entry.value)) return "blank";
  const isClass = hasOneClass(schema) && place === CLASS_PLACE;
  return `“${(isClass && schema.classes.find(({ id }) => id === entry.value)?.name) || textOf(entry.value)}”`;
}
