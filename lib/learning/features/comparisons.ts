import { overlapX } from "@/lib/documents/geometry";
import { fieldFeature, noting } from "@/lib/learning/registry/registry";
import type { Span } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** A span with the size of its date or amount. */
export type Sized = { span: Span; size: number };

const RANGE_WORDS = new Set(["", "to", "through", "thru", "until", "till", "bis", "au", "al", "a"]);

function formsRange({ tokens }: TokenizedDoc, a: Sized | undefined, b: Sized | undefined): boolean {
  if (!a || !b || b.span.first - a.span.last > 2 || b.span.first <= a.span.last) return false;
  const between = tokens.slice(a.span.last + 1, b.span.first).map(({ term }) => term);
  const marks =
    tokens[a.span.last].term.trail + between.map(({ text }) => text).join("") + tokens[b.span.first].term.lead;
  return /[-–—~\p{L}]/u.test(marks) && between.every(({ folded }) => RANGE_WORDS.has(folded));
}

const NEARBY = 8;
const same = (a: number, b: number) => Math.abs(a - b) < 0.005;

function pushArithmetic({ tokens }: TokenizedDoc, all: Sized[], at: number, features: number[]): void {
  const { size, span } = all[at];
  if (size <= 0) {
    features.push(fieldFeature(size === 0 ? "arithmetic.zero" : "arithmetic.negative"));
    return;
  }
  const sizes = (from: number, to: number) =>
    all.slice(Math.max(0, from), to).flatMap((other) => (other.size === 0 ? [] : [Math.abs(other.size)]));
  const hasPair = (values: number[], fits: (a: number, b: number) => boolean) =>
    values.some((a, i) => values.some((b, j) => j > i && fits(a, b)));
  const note = noting(features);
  const [before, after] = [sizes(at - NEARBY, at), sizes(at + 1, at + NEARBY)];
  const addUp = (a: number, b: number) => same(a + b, size);
  if (hasPair(before, addUp)) note("arithmetic.sum");
  if (hasPair(after, (a, b) => same(a - b, size))) note("arithmetic.difference");
  if (hasPair(after, (a, b) => same(size + a, b))) note("arithmetic.part");
  if (hasPair(after, addUp)) note("arithmetic.whole");
  if (before.some((a) => after.some((b) => addUp(a, b)))) note("arithmetic.between");
  let [total, count] = [0, 0];
  for (let i = at - 1; i >= 0 && total < size; i--) {
    if (overlapX(tokens[all[i].span.last], tokens[span.last]) <= 0) continue;
    total += all[i].size;
    if (++count > 1 && same(total, size)) note("arithmetic.column");
  }
}

const LARGEST = 4;

/** Of the sums that make one of the largest amounts, which are the results (0), the larger parts (1) and the smaller (2). */
function rolesInSums(ordered: number[]): [size: number, role: number][] {
  const cents = new Set(ordered.map((size) => Math.round(size * 100)));
  return ordered.slice(-LARGEST).flatMap((total) =>
    ordered.slice(-2 * LARGEST).flatMap((part): [number, number][] => {
      const rest = Math.round((total - part) * 100);
      return rest > 0 && rest < part * 100 && cents.has(rest)
        ? [
            [total, 0],
            [part, 1],
            [rest / 100, 2],
          ]
        : [];
    }),
  );
}

/** Makes the function that says how one of a document's dates or amounts stands to the others. */
export function comparisonFeatures(doc: TokenizedDoc, all: Sized[], kind: "date" | "number") {
  const ordered = [...new Set(all.map(({ size }) => size))].sort((a, b) => a - b);
  const ranks = new Map(ordered.map((size, rank) => [size, rank]));
  const roles = kind === "number" ? rolesInSums(ordered) : [];
  const places = new Map(all.map(({ span }, at) => [span, at]));
  return (span: Span, features: number[]): void => {
    const at = places.get(span);
    if (at === undefined) return;
    const rank = ranks.get(all[at].size) ?? 0;
    features.push(
      fieldFeature("lowest", Math.min(rank, 2)),
      fieldFeature("highest", Math.min(ordered.length - 1 - rank, 4)),
    );
    features.push(fieldFeature("ordinal", all[at].size === all[0].size ? 0 : at === all.length - 1 ? 1 : 2));
    for (const role of new Set(roles.flatMap(([size, role]) => (same(size, all[at].size) ? role : []))))
      features.push(fieldFeature("arithmetic.role", role));
    if (kind === "number") pushArithmetic(doc, all, at, features);
    else if (formsRange(doc, all[at], all[at + 1])) features.push(fieldFeature("range.start"));
    else features.push(fieldFeature(formsRange(doc, all[at - 1], all[at]) ? "range.end" : "range.alone"));
  };
}
