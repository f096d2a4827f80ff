import type { Field, Schema } from "@/lib/schema/schema";
import { hasClassFields, hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import type { Json, JsonObject } from "@/lib/values/json";
import type { Entry, Label } from "./label";
import { CLASS_PLACE, childPlace, fieldsOfSection, SECTIONS_PLACE, sectionPlace } from "./places";

type Counts = (entry: Entry) => boolean;

const isConfirmed: Counts = ({ state }) => state === "confirmed";
const isReadable: Counts = ({ state }) => state === "confirmed" || state === "drafted";

export function fieldValue(label: Label, field: Field, place: string, counts: Counts): Json | undefined {
  if (field.kind === "group") {
    const values = fieldValues(label, field.fields, place, counts);
    return Object.keys(values).length > 0 ? values : undefined;
  }
  const entry = label[place];
  if (!entry || !counts(entry)) return undefined;
  // An entry made while the field was of the other shape says nothing about it now.
  if (field.kind !== "list") return entry.rows ? undefined : entry.value;
  if (!entry.rows) return entry.value === null ? null : undefined;
  const emptyRow = field.item.kind === "group" ? {} : null;
  return entry.rows.map((row) => fieldValue(label, field.item, childPlace(place, row), isReadable) ?? emptyRow);
}

function fieldValues(label: Label, fields: Field[], parent: string, counts: Counts): JsonObject {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const value = fieldValue(label, field, childPlace(parent, field.id), counts);
      return value === undefined ? [] : [[field.name, value]];
    }),
  );
}

function plainValues(schema: Schema, label: Label, counts: Counts): JsonObject {
  if (hasOwnFields(schema)) return fieldValues(label, schema.fields, "", counts);

  const entry = label[hasOneClass(schema) ? CLASS_PLACE : SECTIONS_PLACE];
  if (!entry || !counts(entry)) return {};
  const nameOf = (classId: Json) => schema.classes.find(({ id }) => id === classId)?.name ?? null;
  if (hasOneClass(schema)) {
    const classWasRemoved = entry.value !== null && nameOf(entry.value) === null;
    return classWasRemoved ? {} : { class: nameOf(entry.value) };
  }
  const sections = (entry.sections ?? []).map((section) => ({
    class: nameOf(section.classId),
    pages: section.pages,
    ...(hasClassFields(schema) && {
      fields: fieldValues(label, fieldsOfSection(schema, section), sectionPlace(section), counts),
    }),
  }));
  return { sections };
}

/** The ground truth in the schema's shape. A field that is not confirmed has no key; a table counts only whole. */
export const confirmedValues = (schema: Schema, label: Label): JsonObject => plainValues(schema, label, isConfirmed);

/** Confirmed values and drafts alike, in the schema's shape. */
export const enteredValues = (schema: Schema, label: Label): JsonObject =>
  plainValues(schema, label, ({ state }) => state !== "illegible");
