import type { FormatStep } from "@/lib/config/finish-settings";
import { compilePattern } from "@/lib/config/pattern";
import { readDate, writeDate } from "@/lib/values/dates";
import { isBlank, type Scalar } from "@/lib/values/json";
import { readNumber, writeNumber } from "@/lib/values/numbers";
import { titleCase } from "@/lib/values/text";

const LONGEST_RESULT = 10_000;

function replaced(text: string, pattern: string, replacement: string): string {
  const result = compilePattern(pattern).matcher(text).replaceAll(replacement).trim();
  return result.length > Math.max(LONGEST_RESULT, text.length) ? text : result;
}

/** A step leaves alone a value that it cannot read, and a date whose day and month it could only guess. */
export function formatValue(value: Scalar, step: FormatStep): Scalar {
  if ("ifBlank" in step) return isBlank(value) ? step.ifBlank : value;
  if (isBlank(value)) return null;
  const text = String(value);
  if ("replace" in step) return replaced(text, step.replace, step.with) || null;
  if ("case" in step)
    return { upper: text.toUpperCase(), lower: text.toLowerCase(), title: titleCase(text) }[step.case];
  if ("map" in step) return Object.hasOwn(step.map, text) ? step.map[text] : value;
  if ("number" in step) {
    const digits = typeof value === "number" ? text : readNumber(text)?.digits;
    return digits ? writeNumber(digits, step.number) : value;
  }
  const date = readDate(text);
  return date && (step.order || !date.ambiguous) ? writeDate(date[step.order ?? "day-first"], step.date) : value;
}
