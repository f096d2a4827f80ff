import { sumBy } from "es-toolkit";
import { boxAround, middleX, type Span, widthOf } from "@/lib/documents/geometry";
import { linesOf } from "@/lib/documents/lines";
import type { Box } from "@/lib/documents/page";
import { hasAmounts, isFigure } from "./amounts";
import { columnsOf, type Gutter, gapAbove, longestGutter, sizeOf } from "./gutters";
import { lengthOf, type Phrase, phraseRows } from "./phrase";
import { type Extent, nextTable, tableOfAmounts, wholeTable } from "./table-extent";

/** Lines that are read straight down, or that make a table. */
export type Block = { rows: Phrase[][]; isTable: boolean };

const within = (rows: Phrase[][], span: Span) =>
  rows
    .map((row) => row.filter((phrase) => middleX(phrase) > span.x0 && middleX(phrase) < span.x1))
    .filter((row) => row.length > 0);

const sidesOf = (at: number): Span[] => [
  { x0: -Infinity, x1: at },
  { x0: at, x1: Infinity },
];

/** Running text: long lines, most of which fill their column. */
function isProse(rows: Phrase[][]): boolean {
  const width = widthOf(boxAround(rows.flat()));
  const full = rows.filter((row) =>
    row.some((phrase) => widthOf(phrase) > 0.75 * width && lengthOf(phrase.text) >= 26),
  );
  return full.length >= 3 && full.length > 0.35 * rows.length;
}

const isFigures = (rows: Phrase[][]) =>
  rows.flat().filter(({ text }) => /\d/.test(text) && !/\p{L}{4}/u.test(text)).length > 0.6 * rows.flat().length;

const isTerse = (rows: Phrase[][]) =>
  rows.filter((row) => sumBy(row, (phrase) => lengthOf(phrase.text)) < 24).length > 0.7 * rows.length;

const crosses = (row: Phrase[], gutter: Span) => row[0].x0 < gutter.x0 && row[row.length - 1].x1 > gutter.x1;

/** Where a band of lines parts into columns that are read one after the other. Nothing if it is read across, as a table. */
function columnBreak(band: Phrase[][], gutter: Gutter): number | undefined {
  const spans = columnsOf(band, 0);
  const columns = spans.map((span) => within(band, span));
  const level = band.filter((row) => crosses(row, gutter)).length;
  const isLevel = level >= 0.7 * gutter.support;
  if (isLevel && columns.some((column) => column.length >= 0.3 * band.length && isFigures(column))) return undefined;
  const isKey = (one: Phrase[][]) => one.length >= 0.8 * band.length && isTerse(one);
  if (level >= 0.6 * band.length && columns.some(isKey)) return undefined;
  // Among several columns, a few full lines are one cell of a table.
  const prose = columns.findIndex((one) => isProse(one) && (columns.length < 4 || one.length > 12));
  if (prose >= 0) return prose === 0 ? spans[0].x1 : spans[prose].x0;
  const isTable = isLevel && columns.length > 2;
  return isTable ? undefined : middleX(gutter);
}

/** Lines are found afresh in a column, since those of its neighbours pulled them out of true. */
function column(band: Phrase[][], span: Span, rules: Box[]): Phrase[][] {
  const words = within(band, span).flatMap((row) => row.flatMap((phrase) => phrase.words));
  return phraseRows(linesOf(words), rules);
}

/** Short lines above and below a table lengthen its last gutter. This is the stretch with text on both sides, if that is a table. */
function tableCore(rows: Phrase[][], gutter: Gutter): Gutter | undefined {
  const isAcross = (row: Phrase[], index: number) =>
    index >= gutter.first && index <= gutter.last && crosses(row, gutter);
  const core = { ...gutter, first: rows.findIndex(isAcross), last: rows.findLastIndex(isAcross) };
  const band = rows.slice(core.first, core.last + 1);
  const isGrid = band.length >= 3 && band.filter((row) => row.length >= 3).length >= 0.7 * band.length;
  if (!isGrid || columnsOf(band, 0).some((span) => isProse(within(band, span)))) return undefined;
  return columnBreak(band, core) === undefined ? core : undefined;
}

/** Sentences that run on from line to line, as a table's long captions do not. */
const isRunningText = (rows: Phrase[][]) =>
  isProse(rows) && rows.filter(([{ text }]) => /^[\p{Ll}\p{Lo}]/u.test(text)).length > 0.35 * rows.length;

/** The table whose amounts would be parted from their captions, or from their headings, by a break into columns. */
function tableAcross(rows: Phrase[][], band: Extent, at: number): Extent | undefined {
  const lines = rows.slice(band.first, band.last + 1);
  if (sidesOf(at).some((side) => isRunningText(within(lines, side)))) return undefined;
  const table = tableOfAmounts(rows, band);
  const body = table ? rows.slice(table.first, table.last + 1).filter(hasAmounts) : [];
  const parted = body.filter(
    (row) => row[0].x0 < at && isFigure(row.find((phrase) => middleX(phrase) > at)?.text ?? ""),
  );
  return parted.length > body.length / 2 ? table : undefined;
}

/** The rows of a gutter without the last line of the text above, or a heading, which often stops short of it by chance. */
function trimmed(rows: Phrase[][], { first, last }: Extent, isTable: boolean): Extent {
  const size = sizeOf(rows);
  const endsTextAbove = () => first > 0 && gapAbove(rows, first) < Math.min(0.6 * size, gapAbove(rows, first + 1));
  while (last - first > 1 && rows[first].length === 1 && (isTable || endsTextAbove())) first++;
  while (last - first > 1 && rows[last].length === 1 && isTable) last--;
  return { first, last };
}

/** Where lines are first cut: around a table, or around rows that part into two columns at `breakAt`. */
function firstCut(rows: Phrase[][]): (Extent & { breakAt?: number }) | undefined {
  const gutter = longestGutter(rows);
  if (!gutter) return tableOfAmounts(rows, { first: 0, last: rows.length - 1 });
  const core = tableCore(rows, gutter);
  const breakAt = core ? undefined : columnBreak(rows.slice(gutter.first, gutter.last + 1), gutter);
  const band = trimmed(rows, core ?? gutter, breakAt === undefined);
  return breakAt === undefined ? wholeTable(rows, band) : (tableAcross(rows, band, breakAt) ?? { ...band, breakAt });
}

/** Cuts lines into blocks in reading order, at the longest gutter first. */
export function blocksOf(rows: Phrase[][], rules: Box[]): Block[] {
  if (rows.length === 0) return [];
  const cut = firstCut(rows);
  if (!cut) return [{ rows, isTable: false }];
  const blocksIn = (...parts: Phrase[][][]) => parts.flatMap((part) => blocksOf(part, rules));
  const [above, band, below] = [
    rows.slice(0, cut.first),
    rows.slice(cut.first, cut.last + 1),
    rows.slice(cut.last + 1),
  ];
  if (cut.breakAt !== undefined)
    return blocksIn(above, ...sidesOf(cut.breakAt).map((side) => column(band, side, rules)), below);
  const next = nextTable(band);
  if (next !== undefined) return blocksIn([...above, ...band.slice(0, next)], [...band.slice(next), ...below]);
  return [...blocksIn(above), { rows: band, isTable: true }, ...blocksIn(below)];
}
