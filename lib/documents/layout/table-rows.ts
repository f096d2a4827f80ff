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

/** Gathers a table's lines into rows, by rules, spacing, and whether a cell's text has wrapped. */
export function rowsOf(lines: TableLine[], rules: Box[]): TableLine[][] {
  const size = median(lines.flatMap(filledCells).map((cell) => cell.size));
  const columns = zip(...lines.map(({ cells }) => cells)).map((cells) => boxAround(cells.filter((cell) => !!cell)));
  const gapAbove = (index: number) => lines[index].y0 - lines[index - 1].y1;
  const isRuledOff = (index: number) =>
    filledCells(lines[index]).some((cell) =>
      ruleBetween(rules, { ...lines[index - 1], x0: cell.x0, x1: cell.x1 }, cell),
    );
  const usualFill = median(lines.map((line) => filledCells(line).length));
  const openings = [...lines.keys()].filter((at) => at > 0 && filledCells(lines[at]).length >= Math.max(2, usualFill));
  const rowGap = median(openings.map(gapAbove));
  const hasRuledRows = openings.length > 1 && openings.filter(isRuledOff).length > 0.8 * openings.length;
  const hasWrapped = (upper: Phrase, lower: Phrase, column: number) =>
    upper.words.length > 1 && upper.x1 + widthOf(lower.words[0]) > columns[column].x1 && !upper.text.endsWith(":");

  function continuesRow(row: TableLine[], index: number): boolean {
    const [line, above] = [lines[index], lines[index - 1]];
    if (gapAbove(index) > 0.8 * size || isRuledOff(index)) return false;
    const uppers = line.cells.map((_, column) => row.findLast(({ cells }) => cells[column])?.cells[column]);
    const pairs = line.cells.flatMap((lower, column) => (lower ? [{ lower, upper: uppers[column], column }] : []));
    if (pairs.some(({ upper, lower }) => upper && isFigure(upper.text) && isFigure(lower.text))) return false;
    // Cells that are centred on a taller one stand between its lines.
    if (overlapY(line, above) > 0.3 * heightOf(line) && pairs.every(({ column }) => !above.cells[column])) return true;
    const isCloser = gapAbove(index) < rowGap - 0.15 * size;
    if (row.every(isCaptionOnly) && !isCaptionOnly(line)) {
      // A long caption has its figures on its last line. A short one heads a section.
      const [upper, lower] = [uppers[0], line.cells[0]];
      if (!upper || upper.text.endsWith(":")) return false;
      return !lower || goesOn(lower) || isUnfinished(upper) || (hasWrapped(upper, lower, 0) && upper.words.length > 4);
    }
    if (pairs.some(({ upper, lower }) => (upper ? lower.text.endsWith(":") && !goesOn(lower) : isFigure(lower.text))))
      return false;
    if (pairs.some(({ upper, lower }) => upper && isFigure(upper.text) && !/^\(/.test(lower.text))) return false;
    const readsOn = pairs.every(({ upper, lower }) => upper && (goesOn(lower) || isUnfinished(upper)));
    const isThin = pairs.length < uppers.filter(Boolean).length || row.every(isCaptionOnly);
    if (!isThin)
      return (
        (readsOn && (isCloser || !filledCells(row[0]).some(goesOn))) ||
        (hasRuledRows && !pairs.some(({ lower }) => isFigure(lower.text)))
      );
    if (!line.cells[0]) return pairs.every(({ upper }) => upper) || hasRuledRows;
    const next = lines[index + 1];
    const opensNext = next?.cells[0] && !isCaptionOnly(next) && (goesOn(next.cells[0]) || isUnfinished(line.cells[0]));
    if (opensNext && !readsOn && !isRuledOff(index + 1)) return false;
    return (
      readsOn ||
      hasRuledRows ||
      (isCloser &&
        pairs.every(
          ({ upper, lower, column }) =>
            upper && (hasWrapped(upper, lower, column) || !next || gapAbove(index) < gapAbove(index + 1) - 0.15 * size),
        ))
    );
  }

  const rows: TableLine[][] = [];
  for (const [index, line] of lines.entries()) {
    if (index > 0 && continuesRow(rows[rows.length - 1], index)) rows[rows.length - 1].push(line);
    else rows.push([line]);
  }
  return rows;
}
