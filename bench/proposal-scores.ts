import type { Proposal } from "@/lib/proposals/proposal";
import { readDate, writeDate } from "@/lib/values/dates";
import { isBlank, isJsonObject, type Json, type Scalar } from "@/lib/values/json";
import { sameValue } from "@/lib/values/kinds/compare";

/** The values that are in no list and not blank, by their paths. Yes and no count too. */
export function singleValues(value: Json, path = ""): [string, Scalar][] {
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([key, inner]) => singleValues(inner, `${path}/${key}`));
  return Array.isArray(value) || isBlank(value) ? [] : [[path, value]];
}

/** A label such as 03/04/2024 does not say which day it means, so it equals either. */
function isSame(label: Scalar, example: string): boolean {
  const date = readDate(String(label));
  const readings = [label, ...(date?.ambiguous ? date.orders.map((order) => writeDate(date[order])) : [])];
  return readings.some((each) => sameValue({ kind: "text", comparator: { method: "value" } }, each, example));
}

/** Whether a proposed single field has this value, whole, as its example. A table's cells do not count. */
export const isCovered = (label: Scalar, proposals: Proposal[]): boolean =>
  proposals.some(({ field, examples }) => field.kind !== "list" && isSame(label, examples[0]));
