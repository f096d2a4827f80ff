import type { Comparator } from "@/lib/values/comparator";
import { readDate, writeDate } from "@/lib/values/dates";
import { isBlank, type Json } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import { foldText, similarity } from "@/lib/values/text";
import { KINDS, type ValueKind } from "./kinds";

export type Comparison = { kind: ValueKind; comparator: Comparator };

/** Without letters, the sign and the breaks between digits carry the meaning: `27,80` is not `2780`. */
function tolerantKey(text: string): string {
  if (/\p{L}/u.test(text)) return foldText(text);
  const runs = text.normalize("NFKC").match(/\p{N}+/gu);
  return runs ? (/^\P{N}*[-−]/u.test(text) ? "-" : "") + runs.join(".") : text.trim();
}

/** A date whose day and month could be swapped equals only one printed in the same order. */
function meaningKey(kind: ValueKind, text: string): string {
  const meaning = KINDS[kind].meaningOf(text);
  if (meaning !== null) return meaning;
  if (!/\d/.test(text)) return tolerantKey(text);
  const date = readDate(text);
  if (date) return `${date.ambiguous ? "printed" : "date"} ${writeDate(date["day-first"])}`;
  const number = readNumber(text);
  return number ? `number ${number.digits}` : tolerantKey(text);
}

/**
 * Values with equal keys are the same under the comparison, and only a blank has the key "".
 * Under a fuzzy comparator, values with different keys may be the same too.
 */
export function valueKey({ kind, comparator }: Comparison, value: Json | undefined): string {
  if (isBlank(value)) return "";
  if (typeof value === "object") return JSON.stringify(value);
  const text = String(value);
  if (comparator.method === "exact") return text;
  if (comparator.method === "graded") return text.normalize("NFC").replace(/\s+/g, " ").trim() || " ";
  return (comparator.method === "value" ? meaningKey(kind, text) : tolerantKey(text)) || " ";
}

/** Compares two results of `valueKey`. */
export const sameKey = (comparator: Comparator, a: string, b: string): boolean =>
  a === b || (comparator.method === "fuzzy" && a !== "" && b !== "" && similarity(a, b) >= comparator.threshold);

export const sameValue = (comparison: Comparison, expected: Json | undefined, actual: Json | undefined): boolean =>
  sameKey(comparison.comparator, valueKey(comparison, expected), valueKey(comparison, actual));
