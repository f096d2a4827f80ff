import { overlapX } from "@/lib/documents/geometry";
import type { Sheet } from "@/lib/learning/spans/sheet";
import type { Span } from "@/lib/learning/spans/span";
import { Clue, clue, noting } from "./clues";

/** A span with the size of its date or amount. */
export type Sized = { span: Span; size: number };

export const Range = { alone: 0, start: 1, end: 2 };
export const Arithmetic = { sum: 0, difference: 1, column: 2, zero: 3, negative: 4, part: 5, whole: 6, between: 7 };

const RANGE_WORDS = new Set(["", "to", "through", "thru", "until", "till", "bis", "au", "al", "a"]);

function formsRange({ tokens }: Sheet, a: Sized | undefined, b: Sized | undefined): boolean {
  if (!a || !b || b.span.first - a.span.last > 2 || b.span.first <= a.span.last) return false;
  const between = tokens.slice(a.span.last + 1, b.span.first).map(({ term }) => term);
  const marks =
    tokens[a.span.last].term.trail + between.map(({ text }) => text).join("") + tokens[b.span.first].term.lead;
  return /[-–—~\p{L}]/u.test(marks) && between.every(({ folded }) => RANGE_WORDS.has(folded));
}

const NEARBY = 8;
const same = (a: number, b: number) => Math.abs(a - b) < 0.005;

function pushArithmetic({ tokens }: Sheet, all: Sized[], at: number, features: number[]): void {
  const { size, span } = all[at];
  if (size <= 0) {
    features.push(clue(Clue.arithmetic, size === 0 ? Arithmetic.zero : Arithmetic.negative));
    return;
  }
  const sizes = (from: number, to: number) =>
    all.slice(Math.max(0, from), to).flatMap((other) => (other.size === 0 ? [] : [Math.abs(other.size)]));
  const hasPair = (values: number[], fits: (a: number, b: number) => boolean) =>
    values.some((a, i) => values.some((b, j) => j > i && fits(a, b)));
  const note = noting(features, Clue.arithmetic);
  const [before, after] = [sizes(at - NEARBY, at), sizes(at + 1, at + NEARBY)];
  const addUp = (a: number, b: number) => same(a + b, size);
  if (hasPair(before, addUp)) note(Arithmetic.sum);
  if (hasPair(after, (a, b) => same(a - b, size))) note(Arithmetic.difference);
  if (hasPair(after, (a, b) => same(size + a, b))) note(Arithmetic.part);
  if (hasPair(after, addUp)) note(Arithmetic.whole);
  if (before.some((a) => after.some((b) => addUp(a, b)))) note(Arithmetic.between);
  let [total, count] = [0, 0];
  for (let i = at - 1; i >= 0 && total < size; i--) {
    if (overlapX(tokens[all[i].span.last], tokens[span.last]) <= 0) continue;
    total += all[i].size;
    if (++count > 1 && same(total, size)) note(Arithmetic.column);
  }
}

/** Makes the function that says how one of a document's dates or amounts stands to the others. */
export function comparisonFeatures(sheet: Sheet, all: Sized[], kind: "date" | "number") {
  const ordered = [...new Set(all.map(({ size }) => size))].sort((a, b) => a - b);
  const ranks = new Map(ordered.map((size, rank) => [size, rank]));
  const places = new Map(all.map(({ span }, at) => [span, at]));
  return (span: Span, features: number[]): void => {
    const at = places.get(span);
    if (at === undefined) return;
    const rank = ranks.get(all[at].size) ?? 0;
    features.push(clue(Clue.lowest, Math.min(rank, 2)), clue(Clue.highest, Math.min(ordered.length - 1 - rank, 4)));
    features.push(clue(Clue.ordinal, all[at].size === all[0].size ? 0 : at === all.length - 1 ? 1 : 2));
    if (kind === "number") pushArithmetic(sheet, all, at, features);
    else if (formsRange(sheet, all[at], all[at + 1])) features.push(clue(Clue.range, Range.start));
    else features.push(clue(Clue.range, formsRange(sheet, all[at - 1], all[at]) ? Range.end : Range.alone));
  };
}
