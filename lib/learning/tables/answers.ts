import type { Token } from "@/lib/learning/spans/tokenized-doc";
import type { Scalar } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { type CellCandidate, printedText } from "./cells";
import { type Column, writeCell } from "./columns";
import { lineOfToken } from "./grid";
import type { Grid, GridLine } from "./grid-types";

/** What one column holds in one row. `reason` is given where the cell's own place does not explain it. */
export type Answer = {
  value: Scalar;
  chance: number;
  doubts?: string[];
  cell?: CellCandidate;
  isCarried?: boolean;
  reason?: string;
};

/** A row with an answer for each column, and the rows of each list within it. */
export type SettledRow = { line: GridLine; confidence: number; answers: Answer[]; lists: SettledRow[][] };

/** The chance of a row or a value that follows from a table's shape, where no ranker gives one. */
const BY_SHAPE = 0.7;

export const NO_ANSWER: Answer = { value: null, chance: BY_SHAPE };

export const rowByShape = (line: GridLine, answers: Answer[], lists: SettledRow[][] = []): SettledRow => ({
  line,
  confidence: BY_SHAPE,
  answers,
  lists,
});

/** A column's value in some words of one line. */
export function answerIn(grid: Grid, column: Column, tokens: Token[] | undefined, reason?: string): Answer {
  if (!tokens?.length) return NO_ANSWER;
  const whole: CellCandidate = { runs: [tokens] };
  if (column.kind === "text") return { ...writeCell(grid, column, whole), cell: whole, chance: BY_SHAPE, reason };
  if (column.kind === "choice") {
    const value = column.choices?.find((choice) => foldText(String(choice)) === foldText(printedText(whole)));
    return value === undefined ? NO_ANSWER : { value, cell: whole, chance: BY_SHAPE, reason };
  }
  const { dates, numbers } = lineOfToken(grid, tokens[0]);
  const spans = (column.kind === "date" ? dates : numbers).filter(({ last }) => tokens.includes(grid.doc.tokens[last]));
  const span = spans.findLast(({ first }) => first === spans[0].first);
  if (!span) return NO_ANSWER;
  const cell = { runs: [grid.doc.tokens.slice(span.first, span.last + 1)], span };
  return { ...writeCell(grid, column, cell), cell, chance: BY_SHAPE, reason };
}
