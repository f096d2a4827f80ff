import { groupBy, range, sumBy } from "es-toolkit";
import { areaOf, boxAround, middleX, middleY } from "@/lib/documents/geometry";
import type { Box, Word } from "@/lib/documents/page";
import { isLevel, isUpright } from "@/lib/documents/rules";
import { hasAmounts, isFigure } from "./amounts";
import { type Phrase, phraseRows, textOf } from "./phrase";
import { type Band, bandsOf, distinct, filtered, gridsOf, holds, NEAR, tablesAmong } from "./ruled-grids";
import { tableCells } from "./table-cells";
import { filledCells, goesOn, rowsOf, rowText, type TableLine, tableLine } from "./table-rows";

type RuledTable = { box: Box; words: Word[]; cells: string[][] };

/** Each band's lines, by column. A cell that spans rows or columns has its text in the first of them. */
function linesByBand(bands: Band[], lefts: number[], levels: Box[], lines: Word[][]): TableLine[][] {
  const placed = lines.flatMap((words, line) =>
    words.map((word) => {
      const band = bands.findLastIndex(({ y0 }) => y0 <= middleY(word));
      const { x0, x1, edges } = bands[band];
      const left = edges.findLast((edge) => edge < middleX(word)) ?? x0;
      const x = (left + (edges.find((edge) => edge > left) ?? x1)) / 2;
      const isClosed = ({ y0 }: Band) =>
        levels.some((rule) => Math.abs(rule.y0 - y0) <= NEAR && rule.x0 < x && rule.x1 > x);
      const top = Math.max(0, bands.slice(0, band + 1).findLastIndex(isClosed));
      return { word, line, band, top, column: lefts.findLastIndex((edge) => edge <= left) };
    }),
  );
  for (const cell of Object.values(groupBy(placed, ({ top, column }) => `${top} ${column}`))) {
    // A rule under some columns only, as over a total, does not make one cell of the captions or figures beside it.
    const own = Object.values(groupBy(cell, ({ line }) => line)).map((line) => textOf(line.map(({ word }) => word)));
    const isList =
      own.filter(isFigure).length > 1 || (cell[0].column === 0 && own.length > Math.max(2, 0.6 * lines.length));
    if (!isList) for (const one of cell) one.band = one.top;
  }
  return bands.map((_, band) => {
    const byLine = groupBy(
      placed.filter((one) => one.band === band),
      ({ line }) => line,
    );
    return Object.values(byLine).map((line) =>
      tableLine(lefts.map((_, at) => line.filter(({ column }) => column === at).map(({ word }) => word))),
    );
  });
}

/** Whether a band holds several rows that no rule parts: figures under each other, each with something beside it. */
function holdsRows(lines: TableLine[]): boolean {
  const full = lines.filter((line) => filledCells(line).length > 1);
  return range(full[0]?.cells.length ?? 0).some(
    (column) => full.filter(({ cells }) => isFigure(cells[column]?.text ?? "")).length > 1,
  );
}

/** Whether several lines fill every column, and do not read on from those above. */
function holdsRowsOfText(lines: TableLine[]): boolean {
  const full = lines.filter(({ cells }) => cells.every(Boolean));
  return full.filter((line) => !filledCells(line).some(goesOn)).length > Math.max(1, 0.7 * full.length);
}

function tableOf(bands: Band[], grid: Box[], pageLines: Word[][], rules: Box[]): RuledTable | undefined {
  const box = boxAround(bands);
  const lines = filtered(pageLines, (word) => holds(box, word));
  const lefts = distinct([box.x0, ...bands.flatMap((band) => band.edges)]);
  const regularity = sumBy(bands, (band) => band.edges.length + 1) / (lefts.length * bands.length);
  // The boxes of a form touch too, but make no grid.
  if (lines.length < 2 || regularity < 0.55) return undefined;
  const byBand = linesByBand(bands, lefts, grid.filter(isLevel), lines);
  const phrases = phraseRows(lines, rules);
  const columnOf = (phrase: Box) => lefts.findLastIndex((left) => left < middleX(phrase));
  const isFramed = [box.x0, box.x1].every((x) =>
    grid.some((rule) => isUpright(rule) && Math.abs(rule.x0 - x) <= 2 * NEAR),
  );
  const sharesCell = (line: Phrase[]) =>
    line.some(
      (phrase, at) => at > 0 && (!isFramed || isFigure(phrase.text)) && columnOf(phrase) === columnOf(line[at - 1]),
    );
  const hasUnruledColumns = phrases.filter(sharesCell).length > lines.length / 2;
  // With only a rule or two between its columns, the table's headings and other rows may lie outside them.
  if (!isFramed && (hasUnruledColumns || hasAmounts(phrases[0]))) return undefined;
  const hasRowRules = bands.length > 3;
  const partsIntoRows = (band: TableLine[], at: number) =>
    holdsRows(band) || (!hasRowRules && at > 0 && holdsRowsOfText(band));
  const rows = hasUnruledColumns
    ? tableCells(phrases, rules)
    : byBand
        .filter((band) => band.length > 0)
        .flatMap((band, at) => (partsIntoRows(band, at) ? rowsOf(band, []) : [band]))
        .map(rowText);
  const filled = rows[0].map((_, column) => rows.some((row) => row[column]));
  const cells = rows.map((row) => row.filter((_, column) => filled[column]));
  const isTable = cells.filter((row) => row.filter(Boolean).length > 1).length >= 2;
  // The bars of a chart and the boxes of a diagram close in a few scattered labels.
  const isDrawing = regularity < 0.85 && cells.flat().filter(Boolean).length < 0.45 * cells.flat().length;
  return isTable && !isDrawing ? { box, words: lines.flat(), cells } : undefined;
}

/** The tables that have rules between their columns. All is in points. */
export function ruledTables(lines: Word[][], rules: Box[]): RuledTable[] {
  const tables: RuledTable[] = [];
  let free = lines;
  // A table within another's cell, or within a page's frame, has the first claim on its words.
  for (const grid of gridsOf(rules).sort((a, b) => areaOf(boxAround(a)) - areaOf(boxAround(b)))) {
    for (const bands of tablesAmong(bandsOf(grid), free)) {
      const table = tableOf(bands, grid, free, rules);
      if (!table) continue;
      tables.push(table);
      free = filtered(free, (word) => !holds(table.box, word));
    }
  }
  return tables;
}
