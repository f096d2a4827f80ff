import type { Comparator } from "@/lib/values/comparator";
import type { Json, JsonObject } from "@/lib/values/json";
import { impliedKind, jsonTypeOf, KINDS } from "@/lib/values/kinds/kinds";
import type { DocumentClass, Field, Schema, ValueField } from "./schema";
import { childPath, itemPath } from "./targets";
import { hasClassFields, hasOneClass, hasOwnFields } from "./tasks";

const node = (keywords: Record<string, Json | undefined>): JsonObject =>
  Object.fromEntries(Object.entries(keywords).filter((entry): entry is [string, Json] => entry[1] !== undefined));

const writeComparator = (compare: Comparator | undefined) => (compare?.method === "fuzzy" ? compare : compare?.method);

const about = ({ id, description }: Field | DocumentClass, path: string) => ({
  description,
  "x-id": id === path ? undefined : id,
});

function writeValue(field: ValueField) {
  const { kind, type, choices } = field;
  return {
    type: [jsonTypeOf(field), "null"],
    format: field.format,
    enum: choices?.length ? [...choices.map((choice) => (type ? Number(choice) : choice)), null] : undefined,
    "x-kind": KINDS[kind].jsonType || kind === impliedKind(field) ? undefined : kind,
    "x-compare": writeComparator(field.compare),
    "x-weight": field.weight,
  };
}

const writeFields = (fields: Field[], path: string): JsonObject => ({
  type: "object",
  properties: Object.fromEntries(fields.map((field) => [field.name, writeField(field, childPath(path, field.name))])),
});

function writeField(field: Field, path: string): JsonObject {
  if (field.kind === "group") return node({ ...writeFields(field.fields, path), ...about(field, path) });
  if (field.kind === "list")
    return node({ type: "array", items: writeField(field.item, itemPath(path)), ...about(field, path) });
  return node({ ...writeValue(field), ...about(field, path) });
}

const writeClass = (each: DocumentClass) => node({ const: each.name, ...about(each, childPath("", each.name)) });

function writeClasses(classes: DocumentClass[]): JsonObject {
  const described = classes.map(writeClass);
  return described.some((each) => Object.keys(each).length > 1)
    ? { anyOf: [...described, { type: "null" }] }
    : { type: ["string", "null"], enum: [...classes.map(({ name }) => name), null] };
}

function writeSection({ task, classes }: Schema): JsonObject {
  const pages = { type: "array", items: { type: "integer" } };
  if (!hasClassFields({ task }) || classes.length === 0)
    return { type: "object", properties: { class: writeClasses(classes), pages } };
  return {
    anyOf: classes.map((each) => ({
      type: "object",
      properties: { class: writeClass(each), pages, fields: writeFields(each.fields, childPath("", each.name)) },
    })),
  };
}

function writeRoot(schema: Schema): JsonObject {
  if (hasOwnFields(schema)) return writeFields(schema.fields, "");
  if (hasOneClass(schema)) return { type: "object", properties: { class: writeClasses(schema.classes) } };
  return { type: "object", properties: { sections: { type: "array", items: writeSection(schema) } } };
}

/** The JSON Schema of a project's labels and predictions. `fromJsonSchema` gives the same schema back. */
export function toJsonSchema(schema: Schema): JsonObject {
  const { task, fields } = schema;
  const looksLikeAnotherTask = fields.length === 1 && ["class", "sections"].includes(fields[0].name);
  return node({
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...writeRoot(schema),
    "x-task": hasClassFields({ task }) || looksLikeAnotherTask ? task : undefined,
    "x-compare": writeComparator(schema.compare),
  });
}
