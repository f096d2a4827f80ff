import fc from "fast-check";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Field } from "@/lib/schema/schema";

/** Each means something to a path, a pointer, YAML, a spreadsheet or JavaScript. */
const name = fc.constantFrom(
  ...["a", "A", "a.b", "b", "a/b", "a~1b", "a b", "a[]", "a\\", "Inv. no / date", "请求书", "Größe", "7", "#", "<<"],
  ...["true", "null", "=a", "-a", "a,b;c", '"a"', "File name", "Segment", "class", "constructor", "__proto__"],
);

const text = fc.constantFrom("00123", "=1+1", "'=x", "-5", "a;b", 'say "no", twice', "two\nlines", "请求书", "[x]");

const value = fc.constantFrom(
  { type: "string" },
  { type: "number" },
  { type: "boolean" },
  { type: "string", format: "date" },
  { enum: ["Net 30", "On receipt"] },
);

const groupOf = (field: fc.Arbitrary<object>) =>
  fc
    .uniqueArray(fc.tuple(name, field), { minLength: 1, maxLength: 4, selector: ([key]) => key })
    .map((entries) => ({ type: "object", properties: Object.fromEntries(entries) }));

const listOf = (item: fc.Arbitrary<object>) => item.map((items) => ({ type: "array", items }));

/** Values, groups, lists and tables, some with lists inside their rows. */
export const anySchema = groupOf(
  fc.oneof(value, groupOf(value), listOf(value), listOf(groupOf(fc.oneof(value, value, listOf(value))))),
).map((json) => fromJsonSchema({ ...json, "x-task": "extraction" }));

/** A row with nothing in it is no line item. */
const hasContent = (item) => typeof item !== "object" || Object.values(item).flat().length > 0;

function valueFor(field: Field): fc.Arbitrary<unknown> {
  if (field.kind === "group") return valuesOf(field.fields);
  if (field.kind === "list") return fc.array(valueFor(field.item).filter(hasContent), { maxLength: 3 });
  if (field.choices) return fc.constantFrom(...field.choices);
  if (field.kind === "boolean") return fc.boolean();
  if (field.kind === "date") return fc.constantFrom("2024-03-04", "2024-12-29");
  return field.type ? fc.constantFrom(0, 1.234, -27.8, 1234567.89) : text;
}

export const valuesOf = (fields: Field[]) =>
  fc
    .tuple(...fields.map(valueFor))
    .map((values) => Object.fromEntries(fields.map(({ name }, at) => [name, values[at]])));

/** Some of what a JSON Schema allows, with the keys of its records taken from `keys`. */
export function allowedBy(node, keys: string[]): fc.Arbitrary<unknown> {
  const variants = node.anyOf ?? node.oneOf;
  if (variants) return fc.oneof(...variants.map((variant) => allowedBy(variant, keys)));
  if (node.enum || "const" in node) return fc.constantFrom(...(node.enum ?? [node.const]));
  if (node.type === "boolean") return fc.boolean();
  if (node.type === "array") return fc.array(allowedBy(node.items, keys), { maxLength: 2 });
  const [min, max] = [node.minimum ?? node.exclusiveMinimum ?? 0, Math.min(node.maximum ?? 100, 1e6)];
  if (node.type === "integer") return fc.integer({ min: Math.max(min, 0), max });
  if (node.type === "number") return fc.double({ min, max, minExcluded: true, noNaN: true });
  if (node.type !== "object") return fc.oneof(fc.string({ unit: "binary", minLength: 1 }), name, text);
  const properties = Object.entries(
    node.properties ?? Object.fromEntries(keys.map((key) => [key, node.additionalProperties])),
  );
  const entryOf = ([key, inner]) => allowedBy(inner, keys).map((each) => [key, each]);
  const required = properties.filter(([key]) => node.required?.includes(key));
  return fc.tuple(...required.map(entryOf), fc.oneof(...properties.map(entryOf))).map(Object.fromEntries);
}
