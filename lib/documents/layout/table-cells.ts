import { clamp } from "es-toolkit";
import { middleX, type Span } from "@/lib/documents/geometry";
import type { Box, Word } from "@/lib/documents/page";
import type { Phrase } from "./phrase";
import { columnsUnder, cutAtColumns, cutAtNarrowGutters, nearestColumn, tableColumns } from "./table-columns";
import { headingLines, headingRows } from "./table-headings";
import { rowsOf, rowText, type TableLine, tableLine } from "./table-rows";

/** A phrase that spans columns goes in the first of them. */
function placed(line: Phrase[], columns: Span[]): TableLine {
  const cells = columns.map((): Word[] => []);
  for (const phrase of line) {
    const free = columnsUnder(columns, phrase).find((at) => cells[at].length === 0);
    cells[free ?? nearestColumn(columns, phrase)].push(...phrase.words);
  }
  return tableLine(cells);
}

/** In a cramped table, a cell's currency sign is printed over the end of the cell before. */
const withoutOverlaps = (line: Phrase[]) =>
  line.map((phrase, at) => (at > 0 ? { ...phrase, x0: clamp(line[at - 1].x1, phrase.x0, middleX(phrase)) } : phrase));

/** Sorts the lines of a table with no rules between its columns into rows of cells. */
export function tableCells(phrases: Phrase[][], rules: Box[]): string[][] {
  const lines = cutAtNarrowGutters(phrases).map(withoutOverlaps);
  const count = headingLines(lines, rules);
  const columns = tableColumns(lines.slice(0, count), lines.slice(count));
  const cut = lines.map((line) => line.flatMap((phrase) => cutAtColumns(phrase, columns)));
  const body = cut.slice(count).map((line) => placed(line, columns));
  return [...headingRows(cut.slice(0, count), columns, rules), ...rowsOf(body, rules).map(rowText)];
}

/** Whether the numbers among some texts rise in even steps. */
function isAxis(texts: string[]): boolean {
  const ticks = texts.filter((text) => /^[\d.,]+%?$/.test(text)).map((text) => Number(text.replace(/\D/g, "")));
  const steps = ticks.slice(1).map((tick, at) => tick - ticks[at]);
  return steps.length >= 3 && steps[0] > 1 && steps.every((step) => step === steps[0]);
}

/** Whether cells are the scattered labels of a chart, with an axis up their side or along their foot. */
export function isChart(cells: string[][]): boolean {
  const sides = [0, 1].map((column) => cells.map((row) => row[column]).reverse());
  const foot = cells[cells.length - 1].flatMap((cell) => cell.split(" "));
  const hasAxis = sides.some(isAxis) || (foot.find(Boolean) === "0" && isAxis(foot));
  return cells.flat().filter(Boolean).length < 0.5 * cells.flat().length && hasAxis;
}
