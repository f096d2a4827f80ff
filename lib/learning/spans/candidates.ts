import { once } from "es-toolkit";
import { type DayOrder, inferDayOrder, writeDate } from "@/lib/values/dates";
import { foldText } from "@/lib/values/text";
import { remember, type Sheet } from "./sheet";
import { foldedText, type Span } from "./span";
import { stemOf } from "./terms";
import { codeSpans, type TextLimits, textSpans } from "./text-spans";
import { dateSpans, numberSpans, quantitySpans } from "./value-spans";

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

/** The order of day and month that a document's own dates prove. */
export const dayOrderOf = (sheet: Sheet): DayOrder | null =>
  remember(sheet, "day order", () =>
    inferDayOrder(
      candidatesOf(sheet, { as: "date" }).spans.map(({ reading }) =>
        reading && "date" in reading ? reading.date : null,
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
  if ("date" in reading) return writeDate(reading.date[dayOrderOf(sheet) ?? "day-first"]);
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
