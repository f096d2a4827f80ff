import { conceptsAt } from "@/lib/learning/features/meanings";
import { type Concept, conceptsIn } from "@/lib/learning/lexicon/lexicon";
import type { Span } from "@/lib/learning/spans/span";
import { remember } from "@/lib/learning/spans/tokenized-doc";
import { onceEach } from "./features";
import { numberOf, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";

/** What the words mean that sum rows up, and those that follow the sum. */
const TOTALS: Concept[] = ["total", "net", "gross", "due", "balance"];
const SETTLING: Concept[] = ["tax", "cash", "change", "card", "payment", "rounding", "tip", "discount", "amount"];

export const SUMMARY = { none: 0, mentions: 1, settles: 2, totals: 3 };

/** Whether a line's words are those of a total, or of what is added to it or paid. An item's name may mention one. */
export const summaryOf = onceEach(({ doc }: Grid, line: GridLine): number => {
  // A word may have a figure stuck to it, as in TAX2.
  const meanings = line.tokens
    .filter(({ term }) => /\p{L}{3}|\p{sc=Han}{2}/u.test(term.folded))
    .map(({ term, index }) => (term.hasDigit ? conceptsIn(term.core) : conceptsAt(doc)[index]));
  const has = (some: Concept[]) => meanings.some((own) => own.some((concept) => some.includes(concept)));
  if (!has(TOTALS) && !has(SETTLING)) return SUMMARY.none;
  const unknown = meanings.filter((own) => own.length === 0).length;
  if (unknown > 1) return SUMMARY.mentions;
  return has(unknown === 0 ? TOTALS : ["total"]) ? SUMMARY.totals : has(SETTLING) ? SUMMARY.settles : SUMMARY.mentions;
});

export const lastAmountOn = ({ sorts }: Grid, line: GridLine): Span | undefined =>
  line.numbers.findLast(({ last }) => sorts[last] === SORT.decimal);

export const RUN = { none: 0, addend: 1, sum: 2, after: 3 };
const LONGEST_RUN = 60;
/** So many lines after a sum are taken to add to it or to pay it. */
const SETTLED_WITHIN = 10;

function findRuns(grid: Grid): Uint8Array {
  const roles = new Uint8Array(grid.lines.length);
  const amounts = grid.lines.flatMap((line) => {
    const span = lastAmountOn(grid, line);
    return span ? { line, cents: Math.round(100 * numberOf(span)) } : [];
  });
  let from = 0;
  for (const [at, { line, cents }] of amounts.entries()) {
    const isCalledTotal = summaryOf(grid, line) === SUMMARY.totals;
    for (let first = at - 1, sum = 0; cents > 0 && first >= Math.max(from, at - LONGEST_RUN); first--) {
      sum += amounts[first].cents;
      // Two equal amounts are common, and so are two that add up to a third.
      if (sum !== cents || (!isCalledTotal && at - first < 3)) continue;
      const addends = amounts.slice(first, at);
      if (addends.some((each) => summaryOf(grid, each.line) === SUMMARY.totals)) break;
      for (const each of addends) roles[each.line.index] = RUN.addend;
      roles.fill(RUN.after, line.index, line.index + SETTLED_WITHIN)[line.index] = RUN.sum;
      from = at + 1;
      break;
    }
  }
  return roles;
}

/** A line's part in a run of amounts that add up to the next. Unlike a column's sum, it needs no lines to look alike. */
export const runRoleOf = (grid: Grid, line: GridLine): number =>
  remember(grid.doc, "runs", () => findRuns(grid))[line.index];

/** Whether a line's words or its amount say that it sums others up. */
export const isTotal = (grid: Grid, line: GridLine): boolean =>
  summaryOf(grid, line) === SUMMARY.totals || runRoleOf(grid, line) === RUN.sum;
