import { countBy, groupBy, maxBy, uniq } from "es-toolkit";
import { boxAround, overlapX, widthOf } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import type { Entry } from "@/lib/labels/label";
import type { Slot } from "@/lib/labels/places";
import { readDate } from "@/lib/values/dates";
import { readNumber } from "@/lib/values/numbers";
import type { RowContent } from "./table-edits";
import { fitOrKeep, type Habits } from "./typed-text";
import { findValue, type PlacedWord, sourceOfWords, textOfWords, wordsUnder } from "./words";

/** Where a column lies and what it holds, going by the rows that a person has entered. */
type Column = { box: Box; linesDown: number; shapes: string[] };

/** An entry for each column. */
type Example = (Entry | null)[];

const shapeOf = (text: string): string => (readDate(text) ? "date" : readNumber(text) ? "number" : "text");

/** The words of each cell of a row: under its box, or else on the line where most of the row's values are printed. */
function wordsOfRow(words: PlacedWord[], slots: Slot[], row: Example): PlacedWord[][] {
  const candidates = slots.map((column, index) => {
    const entry = row[index];
    if (!entry || column.field.kind === "list") return [];
    const runs = entry.source ? [wordsUnder(words, entry.source)] : findValue(words, column.field, entry.value);
    return runs.filter((run) => run.length > 0);
  });
  const votes = countBy(
    candidates.flatMap((runs) => uniq(runs.map(([{ line }]) => line))),
    (line) => line,
  );
  const line = Number(maxBy(Object.keys(votes), (each) => votes[Number(each)]));
  const taken = new Set<PlacedWord>();
  return candidates.map((runs) => {
    const near = runs.filter(([first]) => !taken.has(first) && Math.abs(first.line - line) <= 3);
    const run = near.find(([first]) => first.line === line) ?? (runs.length === 1 ? near[0] : undefined) ?? [];
    taken.add(run[0]);
    return run;
  });
}

const firstLineOf = (row: PlacedWord[][]): number => Math.min(...row.flat().map(({ line }) => line));

function columnAt(examples: PlacedWord[][][], index: number): Column | undefined {
  const filled = examples.filter((row) => row[index].length > 0);
  const last = filled.at(-1);
  return (
    last && {
      box: boxAround(filled.flatMap((row) => row[index].map(({ box }) => box))),
      linesDown: last[index][0].line - firstLineOf(last),
      shapes: filled.map((row) => shapeOf(textOfWords(row[index]))),
    }
  );
}

const follows = (word: PlacedWord, before: PlacedWord): boolean =>
  word.box.x0 - before.box.x1 < (1.5 * widthOf(before.box)) / before.text.length;

/** The words of a line that lie in a column. Text may run on past its examples, as far as the next column. */
function cellOn(line: PlacedWord[], column: Column, others: Column[]): PlacedWord[] {
  const isFree = (word: PlacedWord) =>
    others.every(
      (other) =>
        other.linesDown !== column.linesDown ||
        overlapX(other.box, word.box) <= Math.max(0, overlapX(column.box, word.box)),
    );
  const cell: PlacedWord[] = [];
  for (const word of line.filter(isFree)) {
    const last = cell.at(-1);
    if (overlapX(word.box, column.box) > 0 || (last && column.shapes.includes("text") && follows(word, last)))
      cell.push(word);
  }
  return cell;
}

/** The rows further down the document that line up with some example rows, and are of their shape. */
export function suggestRows(words: PlacedWord[], slots: Slot[], entered: Example[], habits: Habits): RowContent[] {
  const examples = entered.map((row) => wordsOfRow(words, slots, row));
  if (!examples.at(-1)?.flat().length) return [];
  const columns = slots.map((_, index) => columnAt(examples, index));
  const known = columns.filter((column) => column !== undefined);
  if (known.length < Math.min(2, slots.length)) return [];

  const lines = groupBy(words, ({ line }) => line);
  const height = Math.max(...known.map(({ linesDown }) => linesDown)) + 1;
  const telling = known.filter(({ shapes }) => !shapes.includes("text")).length;
  const rows: RowContent[] = [];
  for (let line = Math.max(...examples.flat(2).map((word) => word.line)) + 1; lines[line]; line++) {
    const cells = columns.map((column) =>
      column
        ? cellOn(
            lines[line + column.linesDown] ?? [],
            column,
            known.filter((other) => other !== column),
          )
        : [],
    );
    const filled = cells.filter((cell) => cell.length > 0).length;
    const isOfShape = columns.every((column, index) => {
      if (!column || column.shapes.includes("text")) return true;
      return cells[index].length === 0 ? telling > 2 : column.shapes.includes(shapeOf(textOfWords(cells[index])));
    });
    if (isOfShape && filled >= Math.ceil(known.length * 0.75)) {
      rows.push(
        slots.map(({ field }, index) => {
          const cell = cells[index];
          if (cell.length === 0 || field.kind === "list") return undefined;
          return { value: fitOrKeep(field, textOfWords(cell), habits), source: sourceOfWords(cell) };
        }),
      );
      line += height - 1;
      // Text alone cannot tell a row from a paragraph, so such a table ends at its first gap.
    } else if (telling === 0) break;
  }
  return rows;
}
