import { median, sumBy } from "es-toolkit";
import { boxAround, middleX, type Span, widthOf } from "@/lib/documents/geometry";
import { linesOf } from "@/lib/documents/lines";
import { columnsOf, type Gutter, longestGutter, sizeOf } from "./gutters";
import { lengthOf, type Phrase, phrasesOf } from "./phrases";

/** Lines that are read straight down, or that make a table. */
export type Block = { rows: Phrase[][]; isTable: boolean };

const within = (rows: Phrase[][], span: Span) =>
  rows
    .map((row) => row.filter((phrase) => middleX(phrase) > span.x0 && middleX(phrase) < span.x1))
    .filter((row) => row.length > 0);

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
const column = (band: Phrase[][], span: Span) =>
  linesOf(
    within(band, span)
      .flat()
      .flatMap((phrase) => phrase.words),
  ).map(phrasesOf);

const gapAbove = (rows: Phrase[][], index: number) => boxAround(rows[index]).y0 - boxAround(rows[index - 1]).y1;

/** Tables one under another often share a gutter by chance. A blank line between them parts them. */
function tablesIn(band: Phrase[][]): Block[] {
  const gaps = band.slice(1).map((_, index) => gapAbove(band, index + 1));
  const widest = gaps.indexOf(Math.max(...gaps)) + 1;
  const isApart = gaps[widest - 1] > 1.5 * Math.max(0, median(gaps)) + 0.9 * sizeOf(band);
  const parts = [band.slice(0, widest), band.slice(widest)];
  return isApart && parts.every((part) => part.length > 1) ? parts.flatMap(blocksOf) : [{ rows: band, isTable: true }];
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

/** Cuts lines into blocks in reading order, at the longest gutter first. */
export function blocksOf(rows: Phrase[][]): Block[] {
  const gutter = longestGutter(rows);
  if (!gutter) return rows.length > 0 ? [{ rows, isTable: false }] : [];
  const core = tableCore(rows, gutter);
  let { first, last } = core ?? gutter;
  const at = core ? undefined : columnBreak(rows.slice(first, last + 1), gutter);
  const size = sizeOf(rows);
  // The last line of the text above, or a heading, often stops short of the gutter by chance.
  const endsTextAbove = () => first > 0 && gapAbove(rows, first) < Math.min(0.6 * size, gapAbove(rows, first + 1));
  while (last - first > 1 && rows[first].length === 1 && (at === undefined || endsTextAbove())) first++;
  while (last - first > 1 && rows[last].length === 1 && at === undefined) last--;
  const band = rows.slice(first, last + 1);
  const inside =
    at === undefined
      ? tablesIn(band)
      : [column(band, { x0: -Infinity, x1: at }), column(band, { x0: at, x1: Infinity })].flatMap(blocksOf);
  return [...blocksOf(rows.slice(0, first)), ...inside, ...blocksOf(rows.slice(last + 1))];
}
