export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | JsonObject;
export type JsonObject = { [name: string]: Json };

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isBlank = (value: Json | undefined): value is null | undefined | "" =>
  value === null || value === undefined || value === "";

/** Whether it holds U+0000 or half of a surrogate pair, which Postgres refuses. JSON writes just those as escapes. */
export const hasBrokenText = (value: unknown): boolean =>
  /\\u(0000|d[89a-f])/.test(JSON.stringify(value).replaceAll("\\\\", ""));

/** The JSON Pointer (RFC 6901) of a place in a value. */
export const toPointer = (steps: readonly (string | number)[]): string =>
  steps.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** One step of a JSON Pointer as the name that it stands for. */
export const nameInPointer = (step: string): string => step.replaceAll("~1", "/").replaceAll("~0", "~");

/** The value under nested names, or undefined where one of them is missing. */
export function valueAt(value: Json | undefined, names: readonly string[]): Json | undefined {
  let inner = value;
  for (const name of names) {
    if (inner === null) return null;
    inner = isJsonObject(inner) && Object.hasOwn(inner, name) ? inner[name] : undefined;
  }
  return inner;
}

/** One object that holds each value under its nested names. */
export function nest(entries: { names: string[]; value: Json }[]): JsonObject {
  const children = new Map<string, Json>();
  for (const name of new Set(entries.map(({ names }) => names[0]))) {
    const within = entries.filter(({ names }) => names[0] === name);
    const deeper = within.map(({ names, value }) => ({ names: names.slice(1), value }));
    children.set(name, deeper[0].names.length === 0 ? deeper[0].value : nest(deeper));
  }
  return Object.fromEntries(children);
}
