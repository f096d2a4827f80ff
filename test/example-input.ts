import { z } from "zod";

function exampleOf(schema, name: string, idFor: (name: string) => string | undefined) {
  const first = schema.anyOf?.[0] ?? schema.oneOf?.[0];
  if (first) return exampleOf(first, name, idFor);
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum[0];
  if (schema.type === "object") {
    const given = Object.keys(schema.properties ?? {}).filter((key) => schema.required?.includes(key) || idFor(key));
    return Object.fromEntries(given.map((key) => [key, exampleOf(schema.properties[key], key, idFor)]));
  }
  if (schema.type === "array") {
    const length = Math.max(schema.minItems ?? 0, idFor(name) ? 1 : 0);
    return Array.from({ length }, () => exampleOf(schema.items, name, idFor));
  }
  if (schema.type === "boolean") return true;
  if (schema.type === "number" || schema.type === "integer")
    return Math.min(Math.max(schema.minimum ?? 1, 1), schema.maximum ?? 1);
  return idFor(name) ?? "1";
}

/** The least input that a schema takes, with every id that `idFor` knows filled in, even where it is optional. */
export const exampleInput = (input: z.ZodType, idFor: (name: string) => string | undefined) =>
  exampleOf(z.toJSONSchema(input, { io: "input", unrepresentable: "any" }), "", idFor);
