import { difference, mapValues } from "es-toolkit";
import { pastedValueFinder, sentencesOf, textsIn } from "@/lib/optimizer/guardrails/pasted-values";
import { isJsonObject, type Json } from "@/lib/values/json";

export const REMOVED = "[Removed with a deleted document.]";

/** Of entries and checks, the parts that code reads. */
const NOT_PROSE = ["kind", "key", "field", "compare", "name", "outcome"];

export type Redact = <Value extends Json>(value: Value) => Value;

/** Takes out each sentence that quotes a value of the `deleted` labels, unless a `kept` label or the schema has it too. */
export function redactor({ deleted, kept, schema }: { deleted: Json[]; kept: Json[]; schema: Json }): Redact {
  const findValue = pastedValueFinder(difference(textsIn(deleted), textsIn(kept)), JSON.stringify(schema));
  function redact(value: Json): Json {
    if (Array.isArray(value)) return value.map(redact);
    if (isJsonObject(value))
      return mapValues(value, (part, key) => (NOT_PROSE.includes(`${key}`) ? part : redact(part)));
    if (typeof value !== "string" || !findValue(value)) return value;
    const rest = sentencesOf(value).map((sentence) => (findValue(sentence) ? REMOVED : sentence));
    // A value such as "St. Ives" spans two sentences.
    return findValue(rest.join(" ")) ? REMOVED : rest.join(" ");
  }
  return redact as Redact;
}
