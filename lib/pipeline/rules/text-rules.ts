import { range, sumBy, uniq } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { CHARACTER_CLASSES, type FunctionName } from "@/lib/values/formula-functions";
import { usualShifts } from "./date-rules";
import { measuresOf } from "./number-rules";
import {
  apply,
  asText,
  combine,
  constant,
  distinct,
  type Inputs,
  type Numeric,
  type Rows,
  support,
  type Textual,
  usesPrinted,
  votes,
  within,
} from "./terms";

const LONGEST_SLICE = 30;
const MOST_PIECES = 9;
const BEAM = 24;
/** What explaining one character of one label is worth, in bits. */
const CHARACTER_BITS = 2;

const step = (name: FunctionName, term: Textual | Numeric, ...rest: (number | string)[]) =>
  apply<string | null>(name, term, ...rest);

/** A text with some of its words chosen, some of its characters dropped, and its case changed. */
function rewritings(text: Textual, rows: Rows): Textual[] {
  const marks = (texts: (string | null)[]) => uniq(texts.join("").match(/[^\p{L}\p{N}]/gu) ?? []).slice(0, 8);
  const [own, wanted] = [marks(text.values), marks(rows.labels)];
  const chosen = distinct([
    text,
    step("initials", text),
    step("initials", text, " "),
    step("reverse", text),
    step("unaccented", text),
    ...[1, 2, 3, -1, -2].map((place) => step("word", text, place)),
    ...own.flatMap((mark) => [1, 2, -1].map((place) => step("part", text, mark, place))),
    ...own.flatMap((mark) => ["", ...wanted].map((other) => step("replace", text, mark, other))),
    ...["", ...wanted].flatMap((mark) => [
      step("words", text, mark),
      step("words", text, mark, 2),
      step("words", text, mark, 3),
    ]),
    step("initials", step("keep", text, "letters and spaces")),
    step("reverse", step("keep", text, "digits")),
  ]);
  const kept = distinct(chosen.flatMap((term) => [term, ...CHARACTER_CLASSES.map((name) => step("keep", term, name))]));
  return distinct(kept.flatMap((term) => [term, step("upper", term), step("lower", term), step("title", term)]));
}

type DatePiece = Textual & { date?: { of: string; pattern: string } };

function datePieces(date: Numeric): DatePiece[] {
  const written = ["YYYY", "YY", "MM", "M", "DD", "D", "MMM", "MMMM", "ddd", "dddd"].map((pattern) => ({
    ...step("date", date, pattern),
    date: { of: date.text, pattern },
  }));
  const numbered = (["quarter", "week", "weekday"] as const).map((part) => asText(apply(part, date)));
  return [...written, ...written.slice(6).flatMap((term) => [step("upper", term), step("lower", term)]), ...numbered];
}

function numberPieces(number: Numeric): Textual[] {
  const whole = [number, combine(number, "*", 100), combine(number, "/", 1000)].flatMap((term) => [
    apply("round", term),
    apply("floor", term),
  ]);
  return [asText(number), step("number", number, "1234.50"), ...whole.map(asText)];
}

/** Every term that enough of the labels contain. */
function piecesOf(inputs: Inputs, rows: Rows): DatePiece[] {
  const { labels } = rows;
  const isInside = ({ values }: Textual) =>
    support(rows, (row) => values[row] !== null && labels[row]?.includes(values[row])) >= rows.enough;
  /** A longer slice cannot be inside the labels where a shorter one is not. */
  function slices(name: "left" | "right", term: Textual): Textual[] {
    const found: Textual[] = [];
    for (let count = 1; count <= LONGEST_SLICE; count++) {
      const slice = step(name, term, count);
      if (!isInside(slice) || term.values.every((value) => (value?.length ?? 0) <= count)) break;
      found.push(slice);
    }
    return found;
  }
  const texts = inputs.texts.flatMap((text) => [
    ...rewritings(text, rows),
    ...[1, 2, 3, 4].flatMap((count) => [step("right", text, -count), step("left", text, -count)]),
  ]);
  const dates = inputs.dates.flatMap((date) => (usesPrinted(date) ? [date] : [date, ...usualShifts(date)]));
  const numbers = measuresOf({ ...inputs, texts: [] })
    .filter((term) => !usesPrinted(term))
    .flatMap(numberPieces);
  const plain = distinct<DatePiece>([
    ...[...texts, ...dates.flatMap(datePieces), ...numbers].filter(isInside),
    ...texts.flatMap((term) => [...slices("left", term), ...slices("right", term)]),
  ]);
  const fills = ["0", " ", "X", "_", "*", "-", "#"].filter((fill) =>
    labels.some((label) => label?.includes(fill === "0" ? fill : fill + fill)),
  );
  const longest = Math.min(LONGEST_SLICE, Math.max(...labels.map((label) => label?.length ?? 0)));
  const padded = plain
    .filter(({ values, date }) => !date && new Set(values.flatMap((value) => value?.length ?? [])).size > 1)
    .slice(0, 60)
    .flatMap((term) =>
      fills.flatMap((fill) =>
        range(2, longest + 1).flatMap((width) => [
          step("padLeft", term, width, fill),
          step("padRight", term, width, fill),
        ]),
      ),
    );
  return distinct([...plain, ...padded.filter(isInside)]);
}

type Part = DatePiece & { fixed?: string };
/** Some pieces in a row, and how far into each label they reach: -1 where they do not fit it. */
type Start = { parts: Part[]; reach: number[]; bits: number; worth: number };

/** Joins the parts as a person would write them: fixed text in one piece, and the parts of one date in one pattern. */
function joined(parts: Part[]): Textual {
  const merged: Pick<Part, "text" | "binds" | "date" | "fixed">[] = [];
  for (const part of parts) {
    const [before, last] = [merged.at(-2), merged.at(-1)];
    const gap = /^[\W_]+$/.test(last?.fixed ?? "") ? (last?.fixed ?? "") : "";
    const open = (gap ? before : last)?.date;
    if (part.fixed && last?.fixed)
      merged.splice(-1, 1, { text: quoted(last.fixed + part.fixed), fixed: last.fixed + part.fixed });
    else if (part.date && open?.of === part.date.of && (gap || open.pattern.at(-1) !== part.date.pattern[0])) {
      const date = { of: open.of, pattern: open.pattern + gap + part.date.pattern };
      merged.splice(gap ? -2 : -1, 2, { text: `date(${date.of}, ${quoted(date.pattern)})`, date });
    } else merged.push(part);
  }
  const texts = merged.map((part) => within({ ...part, bits: 0, values: [] }, 1));
  return {
    // By itself, a field or a sum would be taken for a number.
    text: texts.length === 1 && !/^(?:"|\w+\(.*\)$)/.test(texts[0]) ? `text(${texts[0]})` : texts.join(" & "),
    bits: sumBy(parts, ({ bits }) => bits),
    values: parts[0].values.map((_, row) =>
      parts.some(({ values }) => values[row] === null) ? null : parts.map(({ values }) => values[row]).join(""),
    ),
  };
}

/** Formulas that spell the labels from left to right, out of pieces of the inputs and fixed text. */
export function textRules(inputs: Inputs, rows: Rows): Textual[] {
  const { labels, owners } = rows;
  const pieces = piecesOf(inputs, rows);
  if (pieces.length === 0) return [];

  function extended({ parts, reach, bits }: Start, part: Part): Start[] {
    const next = reach.map((at, row) => {
      const value = part.values[row];
      return at >= 0 && value !== null && labels[row]?.startsWith(value, at) ? at + value.length : -1;
    });
    if (support(rows, (row) => next[row] >= 0) < rows.enough) return [];
    const furthest: number[] = [];
    for (const [row, at] of next.entries())
      furthest[owners[row]] = Math.max(furthest[owners[row]] ?? 0, at < 0 ? 0 : at + 4);
    const worth = CHARACTER_BITS * furthest.reduce((a, b) => a + b, 0) - bits - part.bits;
    return [{ parts: [...parts, part], reach: next, bits: bits + part.bits, worth }];
  }

  const fixedAfter = ({ reach }: Start): Part[] =>
    uniq(
      range(1, 13).flatMap((length) =>
        votes(rows, (row) => (reach[row] >= 0 && labels[row]?.slice(reach[row], reach[row] + length)) || null),
      ),
    ).map((fixed) => ({ ...constant(fixed, labels.length), bits: 4 + 4 * fixed.length, fixed }));

  const whole: Textual[] = [];
  const shortest = new Map<string, number>();
  let beam: Start[] = [{ parts: [], reach: labels.map((label) => (label === null ? -1 : 0)), bits: 0, worth: 0 }];
  for (let length = 0; length < MOST_PIECES && beam.length > 0; length++) {
    const next = beam
      .flatMap((start) => [...pieces, ...fixedAfter(start)].flatMap((part) => extended(start, part)))
      .sort((a, b) => b.worth - a.worth)
      .filter(({ reach, bits }) => {
        const key = reach.join();
        return bits < (shortest.get(key) ?? Infinity) && shortest.set(key, bits);
      });
    const isWhole = ({ reach }: Start) => support(rows, (row) => reach[row] === labels[row]?.length) >= rows.enough;
    whole.push(
      ...next
        .filter(isWhole)
        .slice(0, BEAM)
        .map(({ parts }) => joined(parts)),
    );
    beam = next.slice(0, BEAM);
  }
  return whole;
}
