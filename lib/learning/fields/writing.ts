import { maxBy, sumBy, uniq } from "es-toolkit";
import type { Writing } from "@/lib/config/learner-settings";
import { type Interpretation, interpret, type Meaning, type Notation } from "@/lib/learning/notation/interpret";
import { type Span, spanText } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { writeDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { numberSampleOf, readNumber, writeNumber } from "@/lib/values/numbers";
import { similarity, titleCase } from "@/lib/values/text";
import { CONVERSIONS } from "./conversions";

/** A span with all that writing it needs. Plain text has no meaning beyond its letters. */
export type Printed = { text: string; beforeFullStop: boolean } & Partial<Interpretation>;

export const printedOf = (doc: TokenizedDoc, span: Span, notation: Notation): Printed => ({
  text: spanText(doc, span),
  beforeFullStop: doc.tokens[span.last].term.trail.startsWith("."),
  ...(span.parsed && interpret(doc, span.parsed, notation)),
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

/** A number as it is printed, but with a plain minus sign for whatever made it negative. */
function withPlainSign(text: string, isNegative: boolean): string {
  if (isNegative && /^[^\d(]*[-−](?! )[^()]*$/.test(text)) return text;
  const unsigned = text.replace(/(?<!\d[.,/])[\p{Pd}−()]|(?<=\d)(?:cr|dr|db)$/giu, "").trim();
  return isNegative ? `-${unsigned}` : unsigned;
}

function contentOf(
  { text, meaning, beforeFullStop }: Printed,
  writing: Writing & Required<Omit<Writing, "convert">>,
): string {
  if (writing.convert) return CONVERSIONS[writing.convert](text);
  if (!meaning) {
    const abbreviated = /(?:^|[\s.])\p{Lu}\p{L}{0,3}$/u.test(text);
    const kept = writing.fullStop === "keep" || (writing.fullStop === "abbreviations" && abbreviated);
    return beforeFullStop && kept ? `${text}.` : text;
  }
  if ("date" in meaning) return writing.date === AS_PRINTED ? text : writeDate(meaning.date, writing.date);
  const { digits, currency, unit } = meaning;
  if (unit) return `${digits} ${unit}`;
  if (writing.number !== AS_PRINTED && writing.number !== "without currency")
    return writeNumber(digits, writing.number);
  return withPlainSign(
    writing.number === AS_PRINTED ? text : text.replace(currency, "").trim(),
    digits.startsWith("-"),
  );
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

/** A value as a field stores it, with a sentence for each open question whose answer would change it. */
export function writeValue(printed: Printed, writing: Writing, asNumber = false): { value: Scalar; doubts: string[] } {
  const written = (meaning: Meaning | undefined) => {
    if (!asNumber) return write({ ...printed, meaning }, writing);
    if (writing.convert) return readNumber(write(printed, writing))?.value ?? null;
    return meaning && "digits" in meaning ? Number(meaning.digits) : (readNumber(printed.text)?.value ?? null);
  };
  const value = written(printed.meaning);
  const questions = (printed.others ?? []).flatMap(({ meaning, question }) =>
    written(meaning) === value ? [] : question,
  );
  return {
    value,
    doubts: uniq(questions).map(
      (question) => `Neither the page nor the labels settle ${question} in “${printed.text}”.`,
    ),
  };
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
  const { meaning } = pairs[0].printed;
  if (meaning && "date" in meaning) return [...DATE_PATTERNS.map((date) => ({ date })), { letters: "upper" }];
  if (meaning && !meaning.unit) {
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

/**
 * The fewest changes to the printed text that make the most of it read as its labels do. What is `given` stays, and so
 * does what the field is `described` to be, unless the labels are written otherwise.
 */
export function learnWriting(pairs: Pair[], given: Writing = {}, described: Writing = {}): Writing {
  const expected = { ...described, ...given };
  if (pairs.length === 0) return expected;
  // Coming closer counts too, since a label may need two changes before it is matched.
  const merit = (writing: Writing) =>
    sumBy(pairs, ({ printed, label }) => {
      const likeness = similarity(write(printed, writing), label.trim());
      return likeness === 1 ? 2 : likeness;
    });
  const edits = editsFor(pairs).filter((edit) => Object.keys(edit).every((name) => !(name in given)));
  const start = merit(expected) >= merit(given) ? expected : given;
  let best = { writing: start, merit: merit(start) };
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
