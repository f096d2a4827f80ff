import { type ExtractSettings, settingsFor } from "@/lib/config/extract-settings";
import { fitValue } from "@/lib/labels/typed-values";
import { hasShape, mapPlacedValues } from "@/lib/pipeline/placed-values";
import { mapField } from "@/lib/schema/map-fields";
import type { Field, ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { isBlank, type Json, type JsonObject, toPointer, valueAt } from "@/lib/values/json";
import { converterOf, jsonTypeOf, KINDS } from "@/lib/values/kinds/kinds";
import { objectSchema } from "./ask";
import { decode, encodedField } from "./encodings";
import type { View } from "./show";

const isValue = (field: Field): field is ValueField => field.kind !== "list" && field.kind !== "group";

/** The targets as the model is asked for them: in their groups and their encodings. */
export function askedFields(targets: Target[], extract: ExtractSettings, depth = 0): Field[] {
  return [...new Set(targets.map(({ names }) => names[depth]))].map((name): Field => {
    const within = targets.filter(({ names }) => names[depth] === name);
    if (within[0].names.length > depth + 1) {
      return { id: name, name, kind: "group", fields: askedFields(within, extract, depth + 1) };
    }
    return mapField(within[0], (field, path) => {
      const { encoding } = settingsFor(extract, path);
      return encoding && isValue(field) ? encodedField(field, encoding) : field;
    });
  });
}

function kindOf(field: Field): string {
  if (field.kind === "list") return `list, each item ${kindOf(field.item)}`;
  if (field.kind === "group") return "object";
  return (field.choices?.length ? KINDS.choice : (converterOf(field) ?? KINDS[field.kind])).asked(field);
}

const innermost = (field: Field): Field => (field.kind === "list" ? innermost(field.item) : field);

export function describeFields(fields: Field[], indent = ""): string {
  const lines = fields.map((field) => {
    const inner = innermost(field);
    const description = [...new Set([field.description, inner.description])].filter(Boolean).join(" ");
    const line = `${indent}- ${field.name} (${kindOf(field)})${description && `: ${description}`}`;
    return inner.kind === "group" ? `${line}\n${describeFields(inner.fields, `${indent}  `)}` : line;
  });
  return lines.join("\n");
}

export const closingFor = ({ context }: View): string =>
  `Answer in JSON, with null for no value.${context?.length ? " Give only the rows that begin outside <context>." : ""}`;

/** In the strict form that providers ask for: every field required, and nullable. */
export function outputSchema(fields: Field[]): JsonObject {
  function schemaOf(field: Field): JsonObject {
    if (field.kind === "list") return { type: "array", items: schemaOf(field.item) };
    if (field.kind === "group") return outputSchema(field.fields);
    if (field.choices?.length && !field.type)
      return { anyOf: [{ type: "string", enum: field.choices }, { type: "null" }] };
    return { type: [jsonTypeOf(field), "null"] };
  }
  return objectSchema(Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)])));
}

/** `problems` are by JSON Pointer from the value, for single values that had to be left blank. */
export type Answered = { value: Json; problems: Record<string, string> };

function readTarget(target: Target, given: Json | undefined, extract: ExtractSettings): Answered {
  const problems: Answered["problems"] = given === undefined ? { "": "The model left this field out." } : {};
  const value = mapPlacedValues(target, given, ({ field, path, steps, value: answer }) => {
    if (isBlank(answer)) return null;
    const { encoding } = settingsFor(extract, path);
    const decoded = encoding ? decode(answer, encoding) : answer;
    const fitted = decoded === undefined ? { problem: "is not in the encoding" } : fitValue(field, decoded);
    if ("value" in fitted) return fitted.value;
    problems[toPointer(steps)] = `The model answered ${JSON.stringify(answer)}, which ${fitted.problem}.`;
    return null;
  });
  return { value, problems };
}

/** Each target's value, in its field's own type and writing. Undefined when the answer has another shape. */
export function readAnswer(answer: JsonObject, targets: Target[], extract: ExtractSettings): Answered[] | undefined {
  if (!hasShape({ id: "", name: "", kind: "group", fields: askedFields(targets, extract) }, answer)) return undefined;
  return targets.map((target) => readTarget(target, valueAt(answer, target.names), extract));
}
