import { uniq } from "es-toolkit";
import type { ValueField } from "@/lib/schema/schema";
import { type DayOrder, readDate, writeDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import { readBoolean, readChoice } from "@/lib/values/text";
import { storableText } from "./label";

/** The item of that very name, or else the only one that differs from it just in letter case and punctuation. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  const names = items.map((item) => item.name);
  const found = readChoice(name, names);
  return items.find((item) => item.name === found);
}

/** A problem reads on from "This value". `readings` are what an ambiguous one could mean. */
export type Fitted = { value: Scalar } | { problem: string; readings?: Scalar[] };

/** As a spreadsheet shows a very large or small number. */
const SCIENTIFIC = /^-?\d+(\.\d+)?e[+-]?\d{1,2}$/i;

function fitNumber(field: ValueField, given: string | number | boolean): Fitted {
  const value = SCIENTIFIC.test(String(given)) ? Number(given) : given;
  const [withPoint, withComma] = ([".", ","] as const).map((mark) =>
    typeof value === "number" ? value : readNumber(String(value).trim(), mark)?.value,
  );
  if (withPoint === undefined) return { problem: "is not a number" };
  const readings = [withPoint, withComma ?? withPoint].filter((n) => field.type === "number" || Number.isInteger(n));
  if (readings.length === 0) return { problem: "is not a whole number" };
  // A plain 1.234 is how JSON and this program write that number.
  if (readings.every((reading) => reading === readings[0]) || String(readings[0]) === value)
    return { value: readings[0] };
  return { problem: `could mean ${readings.join(" or ")}`, readings };
}

/** In ISO form. Without an order, a date whose day and month could be swapped is not guessed at. */
export function fitDate(text: string, order?: DayOrder | null): Fitted {
  const date = readDate(text);
  if (!date) return { problem: "is not a date" };
  const orders = date.ambiguous
    ? order && date.orders.includes(order)
      ? [order]
      : date.orders
    : [order ?? date.orders[0]];
  const readings = uniq(orders.map((each) => writeDate(date[each])));
  return readings.length === 1 ? { value: readings[0] } : { problem: `could mean ${readings.join(" or ")}`, readings };
}

/** A value from a file or a keyboard, in its field's JSON type and format. Other text stays exactly as it was written. */
export function fitValue(field: ValueField, value: Scalar): Fitted {
  if (value === null) return { value };
  const text = String(value);
  if (text !== storableText(text)) return { problem: "contains a null or broken character" };
  if (!field.type && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    return { problem: "has more digits than a JSON number keeps: put it in quotes" };
  }
  if (field.format === "date" && text.trim() !== "") return fitDate(text);
  if (!field.type && field.kind !== "boolean" && !field.choices?.length) return { value: text };
  if (text.trim() === "") return { value: null };
  if (field.type) return fitNumber(field, value);
  const fitted = field.kind === "boolean" ? readBoolean(text) : readChoice(text, field.choices ?? []);
  if (fitted !== null) return { value: fitted };
  return { problem: field.kind === "boolean" ? "is neither yes nor no" : "is not one of the field's choices" };
}
