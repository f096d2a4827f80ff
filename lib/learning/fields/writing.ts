import { maxBy, sumBy } from "es-toolkit";
import type { Writing } from "@/lib/config/learner-settings";
import { dayOrderOf } from "@/lib/learning/spans/candidates";
import type { Sheet } from "@/lib/learning/spans/sheet";
import { type Span, spanText } from "@/lib/learning/spans/span";
import { type DayOrder, writeDate } from "@/lib/values/dates";
import { numberSampleOf, writeNumber } from "@/lib/values/numbers";
import { similarity, titleCase } from "@/lib/values/text";

/** A span with all that writing it needs. */
export type Printed = { text: string; reading: Span["reading"]; beforeFullStop: boolean; dayOrder: DayOrder | null };

export const printedOf = (sheet: Sheet, span: Span, usualOrder: DayOrder | null): Printed => ({
  text: spanText(sheet, span),
  reading: span.reading,
  beforeFullStop: sheet.tokens[span.last].term.trail.startsWith("."),
  dayOrder: span.reading && "date" in span.reading ? (dayOrderOf(sheet) ?? usualOrder) : null,
});

const AS_PRINTED = "as printed";
const DEFAULTS = {
  date: AS_PRINTED,
  number: AS_PRINTED,
  letters: AS_PRINTED,
  spaces: " ",
  lineBreaks: "space",
  remove: "",
  fullStop: "abbreviations",
} as const;

function contentOf({ text, reading, beforeFullStop, dayOrder }: Printed, writing: Required<Writing>): string {
  if (!reading) {
    const abbreviated = /(?:^|[\s.])\p{Lu}\p{L}{0,3}$/u.test(text);
    const kept = writing.fullStop === "keep" || (writing.fullStop === "abbreviations" && abbreviated);
    return beforeFullStop && kept ? `${text}.` : text;
  }
  if ("date" in reading) {
    return writing.date === AS_PRINTED ? text : writeDate(reading.date[dayOrder ?? "day-first"], writing.date);
  }
  const { digits, currency } = reading.number;
  if (reading.unit) return `${digits} ${reading.unit}`;
  if (writing.number !== AS_PRINTED && writing.number !== "without currency")
    return writeNumber(digits, writing.number);
  const signed = digits.startsWith("-") && !/[-−]/.test(text) ? `-${text}` : text;
  return writing.number === AS_PRINTED ? signed : signed.replace(currency, "").trim();
}

const LETTERS = {
  [AS_PRINTED]: (text: string) => text,
  upper: (text: string) => text.toUpperCase(),
  lower: (text: string) => text.toLowerCase(),
  title: titleCase,
};

export function write(printed: Printed, chosen: Writing): string {
  const writing = { ...DEFAULTS, ...chosen };
  let text = LETTERS[writing.letters](contentOf(printed, writing));
  if (writing.lineBreaks !== "keep")
    text = writing.lineBreaks === "comma" ? text.replace(/,?\n/g, ", ") : text.replaceAll("\n", " ");
  for (const character of writing.remove) text = text.replaceAll(character, "");
  return text.split(" ").filter(Boolean).join(writing.spaces);
}

const DATE_PATTERNS = [
  ...["-", "/", ".", ""].map((mark) => ["YYYY", "MM", "DD"].join(mark)),
  ...["/", ".", "-"].flatMap((mark) =>
    ["YYYY", "YY"].flatMap((year) =>
      ["DD MM", "MM DD", "D M", "M D"].map((order) => `${order} ${year}`.replaceAll(" ", mark)),
    ),
  ),
  ...["MMMM", "MMM"].flatMap((month) => [
    `${month} D, YYYY`,
    `D ${month} YYYY`,
    `DD ${month} YYYY`,
    `DD-${month}-YYYY`,
  ]),
];

export type Pair = { printed: Printed; label: string };

function editsFor(pairs: Pair[]): Writing[] {
  const { reading } = pairs[0].printed;
  if (reading && "date" in reading) return [...DATE_PATTERNS.map((date) => ({ date })), { letters: "upper" }];
  if (reading && !reading.unit) {
    const samples = new Set(pairs.flatMap(({ label }) => numberSampleOf(label) ?? []));
    return ["without currency", ...samples].map((number) => ({ number }));
  }
  const neverLabelled = [...",.-/'#()"].filter((mark) => pairs.every(({ label }) => !label.includes(mark)));
  return [
    ...(["upper", "lower", "title"] as const).map((letters) => ({ letters })),
    ...["_", "", "-"].map((spaces) => ({ spaces })),
    ...(["keep", "comma"] as const).map((lineBreaks) => ({ lineBreaks })),
    ...(["drop", "keep"] as const).map((fullStop) => ({ fullStop })),
    ...neverLabelled.map((remove) => ({ remove })),
  ];
}

/** The fewest changes to the printed text that make the most of it read as its labels do. What is `given` stays. */
export function learnWriting(pairs: Pair[], given: Writing = {}): Writing {
  if (pairs.length === 0) return given;
  // Coming closer counts too, since a label may need two changes before it is matched.
  const merit = (writing: Writing) =>
    sumBy(pairs, ({ printed, label }) => {
      const likeness = similarity(write(printed, writing), label.trim());
      return likeness === 1 ? 2 : likeness;
    });
  const edits = editsFor(pairs).filter((edit) => Object.keys(edit).every((name) => !(name in given)));
  let best = { writing: given, merit: merit(given) };
  while (best.merit < 2 * pairs.length) {
    const { writing: base } = best;
    const tried = edits.map((edit) => {
      const writing = { ...base, ...edit, ...(edit.remove && { remove: (base.remove ?? "") + edit.remove }) };
      return { writing, merit: merit(writing) };
    });
    const next = maxBy(tried, (attempt) => attempt.merit);
    if (!next || next.merit < best.merit + 0.002 * pairs.length) break;
    best = next;
  }
  return best.writing;
}
