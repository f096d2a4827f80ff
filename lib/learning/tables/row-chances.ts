import { clamp, maxBy, meanBy, memoize } from "es-toolkit";
import { featuresOf } from "@/lib/learning/ranker/question";
import { weigh } from "@/lib/learning/ranker/rank";
import { type Grid, type GridLine, likenessOf } from "./grid";
import type { TableModel } from "./learn-table";
import { remaindersOf, standingOf } from "./nesting";
import { rowQuestion } from "./row-features";

export type RowChances = {
  /** Each line's chance of beginning a row, given that the document is like the labelled ones. */
  chances: number[];
  /** From 0 to 1: how like them it is. */
  familiarity: number;
};

/** Scores are log odds. This is what the likeliest rows are raised to in a document that surely has some. */
const LIFTED_TO = 2.2;
/** A line this far from the rest of its kind, such as a subtotal among rows, is judged more on its own. */
const MOST_PULL = 3;

/** What a line loses for scoring below the likeliest rows: most if it stands within them. One like them gains. */
function handicap(grid: Grid, line: GridLine, top: GridLine, usual: (peers: GridLine[]) => number): number {
  const behind = (best: number) => Math.max(0, best - usual(line.peers));
  if (standingOf(grid, line)?.isInner && !standingOf(grid, top)?.isInner) return 2 * behind(usual(top.peers));
  if (likenessOf(grid, line, top) >= 0.6) return -0.5 * behind(usual(top.peers));
  return 0.7 * behind(Math.min(usual(top.peers), LIFTED_TO));
}

export function rowChances(grid: Grid, { rows, settings, mostLift, remainders }: TableModel): RowChances {
  const own = grid.lines.map((line) => weigh(rows, featuresOf(rowQuestion(grid, line), 0)));
  const usual = memoize((peers: GridLine[]) => meanBy(peers, ({ index }) => own[index]));
  const scores = grid.lines.map(
    ({ index, peers }) => own[index] + settings.rowsAlike * clamp(usual(peers) - own[index], -MOST_PULL, MOST_PULL),
  );
  const top = maxBy(grid.lines, ({ index, peers }) => scores[index] + usual(peers));
  if (!top) return { chances: [], familiarity: Math.exp(-mostLift / 8) };
  // Where documents nearly always hold the table, the likeliest lines of an unfamiliar layout are its rows.
  const lift = clamp(LIFTED_TO - usual(top.peers), 0, mostLift);
  return {
    chances: grid.lines.map((line) =>
      remaindersOf(grid).has(line)
        ? (remainders[`${line.heading?.key}`] ?? 0)
        : 1 / (1 + Math.exp(handicap(grid, line, top, usual) - scores[line.index] - lift)),
    ),
    familiarity: Math.exp(-lift / 8),
  };
}
