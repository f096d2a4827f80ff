import { range, uniq } from "es-toolkit";
import { CHARACTER_CLASSES, type FunctionName } from "@/lib/values/formula-functions";
import { usualShifts } from "./date-rules";
import { checkDigitsOf, measuresOf } from "./number-rules";
import {
  apply,
  asText,
  combine,
  distinct,
  hasPrinted,
  type Inputs,
  marksIn,
  type Numeric,
  type Rows,
  support,
  type Textual,
  usesPrinted,
  votes,
} from "./terms";
import { wordEdits } from "./word-edits";

/** A term that labels may be spelled from. The parts of one date are later joined into one pattern. */
export type Piece = Textual & { date?: { of: string; pattern: string } };

const LONGEST_SLICE = 40;
const LATEST_START = 12;
const FILLS = ["0", " ", "X", "x", "_", "*", "-", "#", "."];

const step = (name: FunctionName, term: Textual | Numeric, ...rest: (Numeric | number | string)[]) =>
  apply<string | null>(name, term, ...rest);

/** A text with some of its words chosen, some of its characters dropped, and its case changed. */
function rewritings(text: Textual, rows: Rows): Textual[] {
  const [own, wanted] = [marksIn(text.values), marksIn(rows.labels)];
  const chosen = distinct([
    text,
    step("initials", text),
    step("initials", text, " "),
    step("initials", step("keep", text, "letters and spaces")),
    step("reverse", text),
    step("reverse", step("keep", text, "digits")),
    step("unaccented", text),
    step("words", step("title", text), ""),
    ...[1, 2, 3, -1, -2].map((place) => step("word", text, place)),
    ...own.flatMap((mark) => [1, 2, -1].map((place) => step("part", text, mark, place))),
    ...own.flatMap((mark) => ["", ...wanted].map((other) => step("replace", text, mark, other))),
    ...["", ...wanted].flatMap((mark) => [
      step("words", text, mark),
      step("words", text, mark, 2),
      step("words", text, mark, 3),
      step("words", step("keep", text, "letters", " "), mark),
      step("words", step("keep", text, "letters, digits and spaces"), mark),
      step("keep", text, "letters", mark),
      step("keep", text, "letters and digits", mark),
    ]),
  ]);
  const kept = distinct(chosen.flatMap((term) => [term, ...CHARACTER_CLASSES.map((name) => step("keep", term, name))]));
  const [hasUpper, hasLower] = [/\p{Lu}/u, /\p{Ll}/u].map((letter) => letter.test(rows.labels.join("")));
  const cases = (["upper", "lower", "title"] as const).filter(
    (name) => (hasUpper || name === "lower") && (hasLower || name === "upper"),
  );
  return distinct(kept.flatMap((term) => [term, ...cases.map((name) => step(name, term))]));
}

/** The texts that a key may be cut out of the middle of, as a number is that was padded and then grouped. */
function wholes(text: Textual, rows: Rows): Textual[] {
  const digits = step("keep", text, "digits");
  const widths = votes(rows, (row) => rows.labels[row]?.replace(/\D/g, "").length || null, 1);
  return distinct([
    text,
    digits,
    step("upper", step("keep", text, "letters")),
    ...widths.map((width) => step("padLeft", digits, width, "0")),
  ]);
}

const DATE_PARTS = ["YYYY", "YY", "MM", "M", "DD", "D"];
const DATE_NAMES = ["MMM", "MMMM", "ddd", "dddd"];
/** Any date can be spelled from its parts. Offered whole, the usual ones are not crowded out by what half fits. */
const WHOLE_DATES = "YYYY-MM-DD YYYYMMDD YYMMDD YYYY-MM YYYYMM YYMM DD.MM.YYYY DD/MM/YYYY MM/DD/YYYY".split(" ");

function datePieces(date: Numeric): Piece[] {
  const written = (pattern: string) => ({ ...step("date", date, pattern), date: { of: date.text, pattern } });
  const names = DATE_NAMES.map(written);
  const numbered = (["quarter", "week", "weekday"] as const).map((part) => apply(part, date));
  const half = apply("ceil", combine(apply("month", date), "/", 6));
  return [
    ...[...DATE_PARTS, ...WHOLE_DATES].map(written),
    ...names.flatMap((term) => [term, step("upper", term), step("lower", term)]),
    ...[...numbered, { ...half, bits: date.bits + 6 }].map(asText),
  ];
}

function numberPieces(number: Numeric): Textual[] {
  const whole = [number, combine(number, "*", 100), combine(number, "/", 1000)].flatMap((term) => [
    apply("round", term),
    apply("floor", term),
  ]);
  const samples = ["1234.50", "1,234.50", "1234,50"].map((sample) => step("number", number, sample));
  return [asText(number), ...samples, ...whole.map(asText)];
}

/** The term filled out to each width that the labels show. */
function paddings(term: Textual, fills: string[], rows: Rows): Textual[] {
  return fills.flatMap((fill) =>
    (["padLeft", "padRight"] as const).flatMap((name) => {
      function widthAt(row: number): number | null {
        const [value, label] = [term.values[row], rows.labels[row]];
        if (value === null || label === null) return null;
        const filled = (count: number) =>
          name === "padLeft" ? fill.repeat(count) + value : value + fill.repeat(count);
        let count = 0;
        while (label.includes(filled(count + 1))) count++;
        return count > 0 ? value.length + count : null;
      }
      return votes({ ...rows, enough: 2 }, widthAt, 2).map((width) => step(name, term, width, fill));
    }),
  );
}

/** As on a receipt, where all but the end of a card's number is hidden. */
const maskings = (text: Textual): Textual[] =>
  ["*", "X", "x", "#"].flatMap((fill) =>
    [2, 3, 4].map((shown) => step("padLeft", step("right", text, shown), apply("length", text), fill)),
  );

/** Every term that enough of the labels contain. */
export function piecesOf(inputs: Inputs, rows: Rows): Piece[] {
  const isInside = ({ values }: Textual) =>
    support(rows, (row) => values[row] !== null && rows.labels[row]?.includes(values[row])) >= rows.enough;
  /** A longer slice cannot be inside the labels where a shorter one is not. */
  function slices(name: "left" | "right", term: Textual): Textual[] {
    const found: Textual[] = [];
    for (let count = 1; count <= LONGEST_SLICE; count++) {
      const slice = step(name, term, count);
      if (!isInside(slice) || term.values.every((value) => (value?.length ?? 0) <= count)) break;
      found.push(slice);
      if (count > 4 && slice.values.some((value) => value?.endsWith(" "))) found.push(step("trim", slice));
    }
    return found;
  }
  // Beside a printed value, the fields are taken only as they stand.
  const own = hasPrinted(inputs) ? inputs.texts.filter(usesPrinted) : inputs.texts;
  const texts = own.flatMap((text) => [
    ...[text, ...wordEdits(text, rows)].flatMap((edited) => rewritings(edited, rows)),
    ...[1, 2, 3, 4].map((count) => step("left", text, -count)),
    ...wholes(text, rows).flatMap((whole) => [
      whole,
      ...range(1, LATEST_START).map((count) => step("right", whole, -count)),
    ]),
  ]);
  const dates = inputs.dates.flatMap((date) => (hasPrinted(inputs) ? [date] : [date, ...usualShifts(date)]));
  const numbers = measuresOf({ ...inputs, texts: [] })
    .filter((term) => !usesPrinted(term))
    .flatMap(numberPieces);
  const others = [...own.flatMap(maskings), ...own.flatMap(checkDigitsOf).map(asText), ...inputs.texts];
  const plain = distinct<Piece>([
    ...[...texts, ...dates.flatMap(datePieces), ...numbers, ...others].filter(isInside),
    ...texts.flatMap((term) => [...slices("left", term), ...slices("right", term)]),
  ]);
  const uneven = plain.filter(
    ({ values, date }) => !date && uniq(values.flatMap((value) => value?.length ?? [])).length > 1,
  );
  const fills = FILLS.filter((fill) => rows.labels.some((label) => label?.includes(fill === "0" ? fill : fill + fill)));
  return distinct([...plain, ...uneven.flatMap((term) => paddings(term, fills, rows)).filter(isInside)]);
}
