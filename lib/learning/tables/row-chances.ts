import { clamp, maxBy, meanBy, memoize } from "es-toolkit";
import { featuresOf } from "@/lib/learning/ranker/query";
import { weigh } from "@/lib/learning/ranker/rank";
import { isLike } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { guidedRowQuery } from "./guided-row-features";
import { layoutsOf, noveltyOf } from "./layouts";
import { remaindersOf, standingOf } from "./nesting";
import { hasCaption, levelOf } from "./numbering";
import {
  headingText,
  isInUnmeantTable,
  isListTitle,
  isNamed,
  isOfOtherThings,
  type Placement,
  placementOf,
  standingOfTable,
} from "./placement";
import { rowQuery } from "./row-features";
import { isTotal, RUN, runRoleOf } from "./summaries";
import type { TableModel } from "./table-model";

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

/** What a line's place in its table's structure adds to its score, where no labels tell of the layout. */
const STRUCTURE = { item: 4, detail: -4, inner: -2 };
/** Rows are at one level, so a line at another than the likeliest rows' loses this much however well it scores. */
const OTHER_LEVEL = 2;
const WELL_NAMED = 0.6;

/** The further its scores had to be raised, the less a document is like the labelled ones. */
const familiarityAfter = (lift: number) => Math.exp(-lift / 8);

/** Whether a line is of the kind that opens a table with other headings than the likeliest rows have. */
const isInOtherTable = (grid: Grid, line: GridLine, top: GridLine) =>
  top.heading !== null &&
  line.peers !== top.peers &&
  line.fit >= 0.6 &&
  standingOf(grid, line)?.opener.peers === line.peers &&
  noveltyOf(line.heading, layoutsOf([top])) === 1;

/** `usual` gives the mean score of lines that look alike. */
type Judged = { grid: Grid; placement: Placement | undefined; usual: (peers: GridLine[]) => number; isTaught: boolean };

/** Whether a line is in a table within another. One that only follows a wider table looks so too, and its headings decide. */
function isInner(grid: Grid, placement: Placement | undefined, line: GridLine): boolean {
  const table = placement?.tableOf.get(line);
  const isMeant = table && table === placement?.best && standingOfTable(table) > WELL_NAMED;
  return !isMeant && !!standingOf(grid, line)?.isInner;
}

/** How a line stands to the likeliest row. A sparse one is a row of its table with some cells empty. */
type Kinship = "like" | "sparse" | "unlike" | "apart" | "other table";

/** What the sums and the placed tables say of a line's kinship, where they say anything. */
function guidedKinship(placement: Placement, line: GridLine, top: GridLine, isTaught: boolean): Kinship | undefined {
  const { grid, tableOf } = placement;
  const [table, topTable] = [tableOf.get(line), tableOf.get(top)];
  // What adds up to a total with the likeliest row is a row however it is set. What follows is seldom one.
  if (runRoleOf(grid, top) === RUN.addend) {
    const role = runRoleOf(grid, line);
    if (role === RUN.addend && (!isNamed(topTable) || table === topTable)) return "like";
    const mayGoOn = isNamed(topTable) && isLike(grid, line, top);
    if (role >= RUN.sum && line.index > top.index && !mayGoOn) return "apart";
  }
  if (isTotal(grid, line)) return "unlike";
  if (!table) return undefined;
  if (table !== topTable) {
    // A short summary of taxes has headings that the items could have.
    const hasOwnHeadings = !topTable || headingText(table) !== headingText(topTable);
    const isSummary = hasOwnHeadings && table.sample.includes(line) && table.sample.length < 3;
    return isSummary && line.index > top.index ? "apart" : undefined;
  }
  if (!isNamed(table) || !table.columns[0].cells.has(line) || hasCaption(line)) return undefined;
  const filled = table.columns.filter(({ cells }) => cells.has(line)).length;
  const isFull = !isTaught && filled >= Math.max(3, 0.6 * table.columns.length) && line.phrases.length >= filled;
  if (isFull || isLike(grid, line, top)) return "like";
  return line.numbers.length > 0 && filled > 1 ? "sparse" : undefined;
}

function kinshipOf({ grid, placement, isTaught }: Judged, line: GridLine, top: GridLine): Kinship {
  const guided = placement && guidedKinship(placement, line, top, isTaught);
  if (guided && !isNamed(placement.tableOf.get(top))) return guided;
  const [level, topLevel] = [levelOf(grid, line), levelOf(grid, top)];
  const isWithin = isInner(grid, placement, line) && !isInner(grid, placement, top);
  if (isWithin || (level && topLevel && level !== topLevel)) return "apart";
  return guided ?? (isInOtherTable(grid, line, top) ? "other table" : isLike(grid, line, top) ? "like" : "unlike");
}

/** What a line loses for scoring below the likeliest rows: most if it stands within them. One like them gains. */
function handicap(judged: Judged, line: GridLine, top: GridLine): number {
  const { usual, placement } = judged;
  const kinship = kinshipOf(judged, line, top);
  const headsTop = line === top.heading?.line && line.numbers.length < top.numbers.length;
  if (headsTop && !(placement && runRoleOf(judged.grid, line) === RUN.addend)) return Infinity;
  const behind = (best = usual(top.peers)) => Math.max(0, best - usual(line.peers));
  return {
    like: -0.5 * behind(),
    sparse: 0,
    unlike: 0.7 * behind(Math.min(usual(top.peers), LIFTED_TO)),
    "other table": behind(),
    apart: OTHER_LEVEL + 2 * behind(),
  }[kinship];
}

function ownScore(grid: Grid, placement: Placement | undefined, line: GridLine, { rows, layouts }: TableModel): number {
  const place = levelOf(grid, line) ?? (isInner(grid, placement, line) && "inner");
  const structure = place ? STRUCTURE[place] * noveltyOf(line.heading, layouts) : 0;
  const query = placement ? guidedRowQuery(placement, line) : rowQuery(grid, line);
  return weigh(rows, featuresOf(query, 0)) + structure;
}

export function rowChances(grid: Grid, model: TableModel): RowChances {
  const { settings, remainders, guide, learnedFrom } = model;
  const placement = guide && placementOf(grid, guide);
  const own = grid.lines.map((line) => ownScore(grid, placement, line, model));
  const usual = memoize((peers: GridLine[]) => meanBy(peers, ({ index }) => own[index]));
  const scores = grid.lines.map((line) => {
    // A total is set like the rows that it sums up.
    const mostGain = guide && isTotal(grid, line) ? 0 : MOST_PULL;
    return own[line.index] + settings.rowsAlike * clamp(usual(line.peers) - own[line.index], -MOST_PULL, mostGain);
  });
  const top = maxBy(grid.lines, ({ index, peers }) => scores[index] + usual(peers));
  if (!top) return { chances: [], familiarity: familiarityAfter(model.mostLift) };
  // Where documents nearly always hold the table, the likeliest lines of an unfamiliar layout are its rows.
  const untaught = learnedFrom.labelled === 0 ? placement : undefined;
  const mostLift = placement && isOfOtherThings(placement, top) ? (untaught ? 0 : model.mostLift / 2) : model.mostLift;
  const lift = clamp(LIFTED_TO - usual(top.peers), 0, mostLift);
  const chances = grid.lines.map((line) => {
    if (remaindersOf(grid).has(line)) return remainders[`${line.heading?.key}`] ?? 0;
    const table = placement?.tableOf.get(line);
    const isHead = table?.head.includes(line) && table.named > WELL_NAMED;
    if (isHead || (untaught && (isListTitle(untaught, line) || isInUnmeantTable(untaught, line)))) return 0;
    return (
      1 /
      (1 + Math.exp(handicap({ grid, placement, usual, isTaught: !untaught }, line, top) - scores[line.index] - lift))
    );
  });
  return { chances, familiarity: familiarityAfter(lift) };
}
