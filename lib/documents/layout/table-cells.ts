import { maxBy, median } from "es-toolkit";
import { boxAround, overlapX, type Span } from "@/lib/documents/geometry";
import { columnsOf } from "./gutters";
import { joinTexts, type Phrase, phraseOf } from "./phrases";

/** Cells that nearly touch make one phrase. It is cut where each cut falls between two words, and none is left empty. */
function byColumn(phrase: Phrase, columns: Span[]): Phrase[] {
  const parts = columns
    .filter((column) => overlapX(column, phrase) > 0)
    .map((column) => phrase.words.filter((word) => overlapX(column, word) > 0));
  const isCut =
    parts.length > 1 &&
    parts.every((words) => words.length > 0 && words.length <= 2) &&
    parts.flat().length === phrase.words.length &&
    new Set(parts.flat()).size === phrase.words.length;
  return isCut ? parts.map(phraseOf) : [phrase];
}

function cellsOfRow(row: Phrase[], columns: Span[]): string[] {
  const cells = columns.map(() => "");
  for (const phrase of row.flatMap((whole) => byColumn(whole, columns))) {
    const first = columns.findIndex((column) => overlapX(column, phrase) > 0);
    const at = first >= 0 ? first : columns.indexOf(maxBy(columns, (column) => overlapX(column, phrase)) ?? columns[0]);
    cells[at] = joinTexts(cells[at], phrase.text);
  }
  return cells;
}

/** Sorts lines into rows and columns. A thin line close under a fuller one is taken as its cells' text running on. */
export function tableCells(lines: Phrase[][]): string[][] {
  const columns = columnsOf(lines, Math.floor(lines.length / 5) || 1);
  const boxes = lines.map(boxAround);
  const gaps = boxes.map((box, index) => (index > 0 ? box.y0 - boxes[index - 1].y1 : Infinity));
  const usualFill = median(lines.map((line) => line.length));
  const rowGap = median(gaps.filter((gap, index) => gap < Infinity && lines[index].length >= usualFill));
  const rows: string[][] = [];
  lines.forEach((line, index) => {
    const cells = cellsOfRow(line, columns);
    const above = rows.at(-1);
    const isCloser = gaps[index] < rowGap - 0.15 * line[0].size;
    const isThin = line.length <= (above?.filter(Boolean).length ?? 0) / 2 && gaps[index] < 0.5 * line[0].size;
    const runsOn = cells.every((cell, at) => !cell || (above?.[at] && !above[at].endsWith(":") && /\p{L}/u.test(cell)));
    if (above && isThin && runsOn && (isCloser || !cells[0]))
      rows[rows.length - 1] = above.map((cell, at) => joinTexts(cell, cells[at]));
    else rows.push(cells);
  });
  return rows;
}
