import { once } from "es-toolkit";
import { type DayOrder, fittingOrders, writeDate } from "@/lib/values/dates";
import { foldText } from "@/lib/values/text";
import { numberSpans } from "./number-spans";
import { remember, type Sheet } from "./sheet";
import { foldedText, type Span } from "./span";
import { stemOf } from "./terms";
import { codeSpans, type TextLimits, textSpans } from "./text-spans";
import { dateSpans, quantitySpans } from "./value-spans";

/** What a field's values are, and so which spans could be one. */
export type Reading =
  { as: "date" | "number" | "quantity" } | { as: "code"; words: number } | ({ as: "text" } & TextLimits);

export type Candidates = {
  sheet: Sheet;
  reading: Reading;
  /** Names these candidates among what the sheet remembers. */
  id: string;
  spans: Span[];
  /** The same for spans that say the same. */
  keyOf: (option: number) => string;
};

/** The orders of day, month and year that a document's own dates leave possible, likeliest first. */
export const dayOrdersOf = (sheet: Sheet): DayOrder[] =>
  remember(sheet, "day orders", () =>
    fittingOrders(
      candidatesOf(sheet, { as: "date" }).spans.flatMap(({ reading }) =>
        reading && "date" in reading ? reading.date : [],
      ),
    ),
  );

export const quantityKey = (digits: string, unit: string): string => `${digits} ${stemOf(foldText(unit))}`;

function spansOf(sheet: Sheet, reading: Reading): Span[] {
  if (reading.as === "text") return textSpans(sheet, reading);
  if (reading.as === "code") return codeSpans(sheet, reading.words);
  return { date: dateSpans, number: numberSpans, quantity: quantitySpans }[reading.as](sheet);
}

function keyOf(sheet: Sheet, span: Span): string {
  const { reading } = span;
  if (!reading) return foldedText(sheet, span);
  if ("date" in reading) return writeDate(reading.date[dayOrdersOf(sheet)[0]]);
  return reading.unit ? quantityKey(reading.number.digits, reading.unit) : reading.number.digits;
}

export function candidatesOf(sheet: Sheet, reading: Reading): Candidates {
  const id = Object.values(reading).join(" ");
  return remember(sheet, `candidates ${id}`, () => {
    const spans = spansOf(sheet, reading);
    const keys = once(() => new Array<string | undefined>(spans.length));
    return { sheet, reading, id, spans, keyOf: (option) => (keys()[option] ??= keyOf(sheet, spans[option])) };
  });
}
