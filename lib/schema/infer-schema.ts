import { uniq } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { inferKind } from "@/lib/values/infer-kind";
import { isBlank, isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { fromJsonSchema } from "./from-json-schema";
import { SCHEMA_LIMITS, type Schema } from "./schema";
import { sectionsOf } from "./sections";

function describeObjects(objects: JsonObject[], depth: number): JsonObject {
  const valuesByName = new Map<string, Json[]>();
  for (const [name, value] of objects.flatMap((object) => Object.entries(object))) {
    if (!valuesByName.has(name)) valuesByName.set(name, []);
    valuesByName.get(name)?.push(value);
  }
  const properties = [...valuesByName].map(([name, values]) => [name, describe(values, depth + 1)]);
  return { type: "object", properties: Object.fromEntries(properties) };
}

/** The JSON Schema of what most of the values are; `checkLabel` then names the labels that differ. */
function describe(all: Json[], depth: number): JsonObject {
  if (depth > SCHEMA_LIMITS.depth)
    throw new DocTuneError("too-large", `The labels are nested more than ${SCHEMA_LIMITS.depth} deep.`);
  const values = all.filter((value) => !isBlank(value));
  const lists = values.filter((value) => Array.isArray(value));
  const objects = values.filter(isJsonObject);
  if (values.length === 0) return { type: "string" };
  if (lists.length * 2 >= values.length) return { type: "array", items: describe(lists.flat(), depth + 1) };
  if (objects.length * 2 >= values.length) return describeObjects(objects, depth);
  if (values.every((value) => typeof value === "boolean")) return { type: "boolean" };
  const kind = inferKind(values);
  const type = values.every((value) => typeof value === "number") ? "number" : "string";
  if (kind === "date" && values.every((value) => /^\d{4}-\d\d-\d\d$/.test(String(value))))
    return { type, format: "date" };
  return kind === "boolean" ? { type } : { type, "x-kind": kind };
}

const classNames = (names: Json[]): string[] => uniq(names.filter((name) => !isBlank(name)).map(String)).sort();

function describeSections(labels: JsonObject[]): JsonObject {
  const sections = labels.flatMap(sectionsOf);
  const variants = classNames(sections.map((section) => section.class)).map((name) => {
    const fields = sections.filter((section) => section.class === name).map((section) => section.fields ?? {});
    return { properties: { class: { const: name }, pages: {}, fields: describeObjects(fields, 0) } };
  });
  return { items: { properties: { pages: {} }, anyOf: variants } };
}

/** The schema that a set of labels follows, with the fields in the order in which they first appear. */
export function inferSchema(labels: JsonObject[]): Schema {
  const names = uniq(labels.flatMap((label) => Object.keys(label)));
  if (names.length === 0) throw new DocTuneError("invalid", "The labels hold no fields to make a schema from.");
  const only = names.length === 1 && names[0];
  if (only === "class" && labels.every((label) => isBlank(label.class) || typeof label.class === "string"))
    return fromJsonSchema({ properties: { class: { enum: classNames(labels.map((label) => label.class)) } } });
  if (only === "sections" && labels.flatMap(sectionsOf).some(({ pages }) => pages.length > 0))
    return fromJsonSchema({ properties: { sections: describeSections(labels) } });
  return fromJsonSchema(describeObjects(labels, 0));
}
