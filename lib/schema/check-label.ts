import { isBlank, isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { jsonTypeOf } from "@/lib/values/kinds/kinds";
import type { Field, Schema, ValueField } from "./schema";
import { hasOneClass, hasOwnFields } from "./tasks";

const shown = (value: Json): string =>
  Array.isArray(value) ? "a list" : isJsonObject(value) ? "an object" : JSON.stringify(value).slice(0, 60);

const mismatch = (place: string, wanted: string, value: Json) =>
  `${place} should be ${wanted}, but is ${shown(value)}.`;

function wantedInstead(field: ValueField, value: Json): string | null {
  if (typeof value === "object") return "a single value";
  if (jsonTypeOf(field) === "boolean") return typeof value === "boolean" ? null : "true or false";
  if (field.choices?.length)
    return field.choices.includes(String(value)) ? null : `one of ${field.choices.slice(0, 12).join(", ")}`;
  if (field.type === "integer") return Number.isInteger(Number(value)) ? null : "a whole number";
  if (field.type === "number") return Number.isFinite(Number(value)) ? null : "a number such as 1234.5";
  return null;
}

function checkField(field: Field, value: Json | undefined, place: string): string[] {
  if (isBlank(value)) return [];
  if (field.kind === "group")
    return isJsonObject(value)
      ? checkFields(field.fields, value, ` in ${place}`)
      : [mismatch(place, "an object", value)];
  if (field.kind === "list")
    return Array.isArray(value)
      ? value.flatMap((item, index) => checkField(field.item, item, `row ${index + 1} of ${place}`))
      : [mismatch(place, "a list", value)];
  const wanted = wantedInstead(field, value);
  return wanted ? [mismatch(place, wanted, value)] : [];
}

function checkFields(fields: Field[], values: JsonObject, where: string): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const field = fields.find((each) => each.name === name);
    return field ? checkField(field, value, `"${name}"${where}`) : [`"${name}"${where} is not in the schema.`];
  });
}

const classField = ({ classes }: Schema): Field => ({
  id: "class",
  name: "class",
  kind: "choice",
  choices: classes.map(({ name }) => name),
});

function checkSections(schema: Schema, label: JsonObject): string[] {
  const { sections, ...others } = label;
  const problems = checkFields([], others, "");
  if (isBlank(sections)) return problems;
  if (!Array.isArray(sections)) return [...problems, mismatch('"sections"', "a list", sections)];
  const seen = new Set<Json>();
  for (const [index, section] of sections.entries()) {
    const place = `section ${index + 1}`;
    if (!isJsonObject(section)) return [...problems, mismatch(place, "an object with a class and pages", section)];
    const { pages, ...rest } = section;
    const fields = schema.classes.find(({ name }) => name === section.class)?.fields ?? [];
    const group: Field = { id: "fields", name: "fields", kind: "group", fields };
    problems.push(...checkFields([classField(schema), group], rest, ` in ${place}`));
    if (
      !Array.isArray(pages) ||
      pages.length === 0 ||
      !pages.every((page) => Number.isInteger(page) && Number(page) > 0)
    )
      problems.push(`"pages" in ${place} should be a list of page numbers, counted from 1.`);
    else
      for (const page of pages) {
        if (seen.has(page)) problems.push(`Page ${page} is listed twice.`);
        seen.add(page);
      }
  }
  return problems;
}

function problemsOf(schema: Schema, label: JsonObject): string[] {
  if (hasOwnFields(schema)) return checkFields(schema.fields, label, "");
  return hasOneClass(schema) ? checkFields([classField(schema)], label, "") : checkSections(schema, label);
}

/** One sentence for each way in which a label does not fit the schema. Any value may be blank or left out. */
export function checkLabel(schema: Schema, label: unknown): string[] {
  if (!isJsonObject(label)) return ["The label should be a JSON object of field names and their values."];
  return problemsOf(schema, label).map((problem) => problem[0].toUpperCase() + problem.slice(1));
}
