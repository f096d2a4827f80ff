import { median, zip } from "es-toolkit";
import { boxAround, heightOf, overlapY, widthOf } from "@/lib/documents/geometry";
import type { Box, Word } from "@/lib/documents/page";
import { ruleBetween } from "@/lib/documents/rules";
import { isFigure } from "./amounts";
import { paragraphText } from "./paragraphs";
import { type Phrase, phraseOf } from "./phrase";

/** One printed line of a table, with what it has in each column. */
export type TableLine = Box & { cells: (Phrase | undefined)[] };

export const tableLine = (columns: Word[][]): TableLine => ({
  ...boxAround(columns.flat()),
  cells: columns.map((words) => (words.length > 0 ? phraseOf(words) : undefined)),
});

export const filledCells = ({ cells }: TableLine): Phrase[] => cells.filter((cell) => cell !== undefined);

/** The texts of a row that is printed on these lines. */
export const rowText = (lines: TableLine[]): string[] =>
  zip(...lines.map(({ cells }) => cells)).map((cell) => paragraphText(cell.filter((line) => line !== undefined)));

const isCaptionOnly = (line: TableLine) => line.cells[0] !== undefined && filledCells(line).length === 1;
export const goesOn = ({ text }: Phrase): boolean => /^[\p{Ll}(&]/u.test(text) && !/^\(?\p{Ll}{1,3}[.)] /u.test(text);
const isUnfinished = ({ text }: Phrase) => /(?:[,&/-]|\([^)]*|\b(?:and|or|of|for|to|in|the|from|by|on))$/i.test(text);

/** A caption that ends in a colon does, unless the colon is within brackets. */
const opensSection = ({ text }: Phrase) => text.endsWith(":") && !/\([^)]*$/.test(text);

/** A cell of a line, and the last text above it in the row that it may continue. */
type Pair = { column: number; lower: Phrase; upper?: Phrase };

/** A figure is not wrapped, though a note in brackets may follow it. */
function opensRow({ upper, lower }: Pair): boolean {
  if (!upper) return isFigure(lower.text);
  return (isFigure(upper.text) && !lower.text.startsWith("(")) || (opensSection(lower) && !goesOn(lower));
}

/** How a table's lines are spaced and ruled, against which each one is judged. */
function spacingOf(lines: TableLine[], rules: Box[]) {
  const size = median(lines.flatMap(filledCells).map((cell) => cell.size));
  const columns = zip(...lines.map(({ cells }) => cells)).map((cells) => boxAround(cells.filter((cell) => !!cell)));
  const rightEdge = (column: number) => {
    const next = columns.slice(column + 1).find(({ x0 }) => Number.isFinite(x0));
    return Math.max(columns[column].x1, (next?.x0 ?? 0) - 4 * size);
  };
  const gapAbove = (at: number) => (lines[at] ? lines[at].y0 - lines[at - 1].y1 : Infinity);
  // The rule over a sum may pass beside the first line of its caption.
  const cellsBelow = (at: number) => filledCells(lines[at]).slice(0, isCaptionOnly(lines[at - 1]) ? 1 : undefined);
  const isRuledOff = (at: number) =>
    cellsBelow(at).some((cell) => ruleBetween(rules, { ...lines[at - 1], x0: cell.x0, x1: cell.x1 }, cell));
  const usualFill = Math.max(2, median(lines.map((line) => filledCells(line).length)));
  const openings = [...lines.keys()].filter((at) => at > 0 && filledCells(lines[at]).length >= usualFill);
  const rowGap = median(openings.map(gapAbove));
  return {
    hasRuledRows: openings.length > 1 && openings.filter(isRuledOff).length > 0.8 * openings.length,
    isApart: (at: number) => gapAbove(at) > 0.8 * size || isRuledOff(at),
    /** Nearer to the line above than one row is to the next. */
    isClose: (at: number) => gapAbove(at) < rowGap - 0.15 * size,
    isNearerAbove: (at: number) => gapAbove(at) < gapAbove(at + 1) - 0.15 * size,
    /** The lower text's first word would not have fitted on the line above. */
    hasWrapped: ({ upper, lower, column }: Pair) =>
      upper !== undefined && upper.words.length > 1 && upper.x1 + widthOf(lower.words[0]) > rightEdge(column),
  };
}

/** Gathers a table's lines into rows, by rules, spacing, and whether a cell's text has wrapped. */
export function rowsOf(lines: TableLine[], rules: Box[]): TableLine[][] {
  const { hasRuledRows, isApart, isClose, isNearerAbove, hasWrapped } = spacingOf(lines, rules);

  /** A long caption has its figures on its last line. A short one heads a section. */
  function endsCaption(caption: Phrase, pairs: Pair[]): boolean {
    const [first] = pairs;
    if (opensSection(caption)) return false;
    if (first.column > 0) return pairs.some(({ lower }) => isFigure(lower.text));
    return goesOn(first.lower) || isUnfinished(caption) || (hasWrapped(first) && caption.words.length > 4);
  }

  function beginsNextCaption(at: number): boolean {
    const [own, next] = [lines[at].cells[0], lines[at + 1]?.cells[0]];
    if (!own || !next || isCaptionOnly(lines[at + 1]) || isApart(at + 1)) return false;
    return goesOn(next) || isUnfinished(own);
  }

  function continuesRow(row: TableLine[], at: number): boolean {
    const [line, above] = [lines[at], lines[at - 1]];
    const uppers = line.cells.map((_, column) => row.findLast(({ cells }) => cells[column])?.cells[column]);
    const pairs = line.cells.flatMap((lower, column) => (lower ? [{ lower, upper: uppers[column], column }] : []));
    const stacksFigures = pairs.some(({ upper, lower }) => upper && isFigure(upper.text) && isFigure(lower.text));
    if (isApart(at) || stacksFigures) return false;
    // Cells that are centred on a taller one stand between its lines.
    if (overlapY(line, above) > 0.3 * heightOf(line) && pairs.every(({ column }) => !above.cells[column])) return true;
    const caption = row.every(isCaptionOnly) ? uppers[0] : undefined;
    if (caption && !isCaptionOnly(line)) return endsCaption(caption, pairs);
    if (pairs.some(opensRow)) return false;

    const readsOn = pairs.every(({ upper, lower }) => upper && (goesOn(lower) || isUnfinished(upper)));
    const isFull = !caption && pairs.length >= uppers.filter(Boolean).length;
    if (isFull && readsOn) return hasRuledRows || isClose(at) || !filledCells(row[0]).some(goesOn);
    if (isFull) return hasRuledRows && !pairs.some(({ lower }) => isFigure(lower.text));
    if (readsOn) return true;
    if (beginsNextCaption(at)) return false;
    if (hasRuledRows) return true;
    if (pairs.some(({ upper }) => !upper || upper.text.endsWith(":"))) return false;
    return !line.cells[0] || (isClose(at) && (isNearerAbove(at) || pairs.every(hasWrapped)));
  }

  const rows: TableLine[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at > 0 && continuesRow(rows[rows.length - 1], at)) rows[rows.length - 1].push(line);
    else rows.push([line]);
  }
  return rows;
}
