import { median, range } from "es-toolkit";
import { boxAround, overlapX } from "@/lib/documents/geometry";
import { amountsIn, hasAmounts, isFigure } from "./amounts";
import { gapAbove, sizeOf } from "./gutters";
import { lengthOf, type Phrase } from "./phrase";

/** The rows from `first` to `last`. */
export type Extent = { first: number; last: number };

/** So many lines without amounts, such as the captions of sections, may stand between two rows of a table. */
const MOST_LINES_BETWEEN = 4;
/** In heights of the text. */
const WIDEST_BLANK = 2.2;
const LONGEST_HEADING = 60;

/** What some rows of a table show of the rows that belong with them. */
function testsFor(band: Phrase[][]) {
  const full = band.filter((row) => row.length > 1);
  const [size, box, amounts] = [sizeOf(band), boxAround(band.flat()), band.flatMap(amountsIn)];
  const captionsEnd = median(full.map(([caption]) => caption.x1));
  const amountsStart = median(full.map((row) => (amountsIn(row)[0] ?? row[1]).x1)) - 2 * size;
  const isInColumn = (phrase: Phrase) => amounts.some((amount) => overlapX(phrase, amount) > 0);
  const isAcross = (phrase: Phrase) => phrase.x0 < captionsEnd && phrase.x1 > amountsStart;
  return {
    size,
    isParagraph: ([line, ...rest]: Phrase[]) =>
      rest.length === 0 && isInColumn(line) && lengthOf(line.text) > LONGEST_HEADING,
    isBody: (row: Phrase[]) =>
      hasAmounts(row) &&
      amountsIn(row).filter(isInColumn).length >= Math.min(amounts.length, amountsIn(row).length / 2),
    /** A caption, wrapped text, or a row of dashes. */
    isBetween: (row: Phrase[]) =>
      sizeOf([row]) < 1.3 * size &&
      !row.some((phrase) => isAcross(phrase) || (isInColumn(phrase) && /\p{L}{4}|(?:19|20)\d\d/u.test(phrase.text))),
    isHeading: (row: Phrase[]) =>
      sizeOf([row]) < 1.3 * size &&
      !row.some(isAcross) &&
      row[row.length - 1].x0 > captionsEnd &&
      row.every(
        (phrase) =>
          phrase.x0 < captionsEnd || (lengthOf(phrase.text) < LONGEST_HEADING && phrase.x0 < box.x1 + 2 * size),
      ),
  };
}

/** The nearest row up (-1) or down (1) that is sought, past lines that may stand within a table. */
function nextRow(
  rows: Phrase[][],
  from: number,
  step: 1 | -1,
  tests: ReturnType<typeof testsFor>,
  isSought: (row: Phrase[]) => boolean,
) {
  for (let at = from + step; rows[at] && Math.abs(at - from) <= MOST_LINES_BETWEEN + 1; at += step) {
    if (gapAbove(rows, Math.max(at, at - step)) > WIDEST_BLANK * tests.size) break;
    if (isSought(rows[at])) return at;
    if (!tests.isBetween(rows[at])) break;
  }
  return undefined;
}

/** Grows some rows of a table by all those around that have amounts in the same columns. */
function wholeBody(rows: Phrase[][], { first, last }: Extent): Extent {
  const tests = testsFor(rows.slice(first, last + 1));
  const farthest = (from: number, step: 1 | -1): number => {
    const next = nextRow(rows, from, step, tests, tests.isBody);
    return next === undefined ? from : farthest(next, step);
  };
  const grown = { first: hasAmounts(rows[first]) ? farthest(first, -1) : first, last: farthest(last, 1) };
  return grown.first === first && grown.last === last ? grown : wholeBody(rows, grown);
}

/** A gutter stops at a heading over several columns, or at a long caption. This is the whole table around some rows. */
export function wholeTable(rows: Phrase[][], some: Extent): Extent {
  let { first, last } = wholeBody(rows, some);
  const tests = testsFor(rows.slice(first, last + 1));
  if (hasAmounts(rows[first]))
    first = nextRow(rows, first, -1, tests, (row) => tests.isHeading(row) && !hasAmounts(row)) ?? first;
  const headsTable = (at: number) =>
    tests.isHeading(rows[at]) && !hasAmounts(rows[at]) && gapAbove(rows, at + 1) < tests.size;
  while (first > 0 && !hasAmounts(rows[first]) && headsTable(first - 1)) first--;
  const lastRow = rows[last];
  const isWrapped = ([text, ...rest]: Phrase[]) => {
    const over = lastRow.filter((cell) => overlapX(cell, text) > 0);
    return rest.length === 0 && /^\p{Ll}/u.test(text.text) && over.length === 1 && !isFigure(over[0].text);
  };
  const isBareTotal = (row: Phrase[]) => row.length === 1 && tests.isBody([lastRow[0], ...row]);
  if (rows[last + 1] && isBareTotal(rows[last + 1]) && gapAbove(rows, last + 1) < tests.size) last++;
  while (rows[last + 1] && isWrapped(rows[last + 1]) && gapAbove(rows, last + 1) < 0.5 * tests.size) last++;
  return { first, last };
}

/** The first table with amounts under each other that has rows, or headings, in this extent. */
export function tableOfAmounts(rows: Phrase[][], { first, last }: Extent): Extent | undefined {
  for (const at of range(first, Math.min(rows.length, last + MOST_LINES_BETWEEN + 1))) {
    if (!hasAmounts(rows[at])) continue;
    const table = wholeTable(rows, { first: at, last: at });
    const own = rows.slice(table.first, table.last + 1);
    const isTable = own.filter(hasAmounts).length > 1 || own.filter((row) => row.length > 2).length > 1;
    if (isTable && table.first <= last) return table;
  }
  return undefined;
}

/** Tables one under another often share a gutter. The next begins at a paragraph, at new headings or after a blank line. */
export function nextTable(band: Phrase[][]): number | undefined {
  const { size, isBody, isHeading, isBetween, isParagraph } = testsFor(band);
  const gaps = band.map((_, at) => (at > 0 ? gapAbove(band, at) : 0));
  const isOfAmounts = band.filter(hasAmounts).length > 0.5 * band.filter((row) => row.length > 1).length;
  const lastAmounts = band.findLastIndex(isBody);
  const textOf = (row: Phrase[]) => row.map(({ text }) => text).join();
  const headings = band
    .slice(0, band.findIndex(hasAmounts))
    .filter((row) => row.length > 1)
    .map(textOf);
  for (let at = 1, end = -1; isOfAmounts && at < lastAmounts; at++) {
    const row = band[at];
    if (hasAmounts(band[at - 1])) end = at - 1;
    if (end < 0 || hasAmounts(row)) continue;
    const isSetApart = Math.max(...gaps.slice(end + 1, at + 1)) > 0.6 * size;
    if (isParagraph(row) || headings.includes(textOf(row)) || (isSetApart && isHeading(row) && !isBetween(row)))
      return end + 1;
  }
  const widest = gaps.indexOf(Math.max(...gaps));
  const [upper, lower] = [band.slice(0, widest), band.slice(widest)];
  const isApart = gaps[widest] > 1.5 * Math.max(0, median(gaps.slice(1))) + 0.9 * size;
  if (!isApart || upper.length < 2 || lower.length < 2) return undefined;
  const opening = lower.find((row) => row.length > 1);
  const goesOn =
    opening && (upper.some(hasAmounts) ? testsFor(upper).isBody(opening) : isOfAmounts && upper.every(isHeading));
  return goesOn ? undefined : widest;
}
