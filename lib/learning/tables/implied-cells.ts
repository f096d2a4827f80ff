import { overlapX } from "@/lib/documents/geometry";
import type { Concept } from "@/lib/learning/lexicon/lexicon";
import { isCurrency } from "@/lib/values/currencies";
import { readNumber } from "@/lib/values/numbers";
import { type Answer, answerIn, type SettledRow } from "./answers";
import type { Grid } from "./grid-types";
import type { TableModel } from "./table-model";

/** The least share of a table's rows that must print a quantity for the others to have lost theirs. */
const COUNTED = 0.4;
const LOST_ONE = { chance: 0.45, reason: "Other rows print a quantity of 1, and OCR often misses that thin figure." };

/** A lone 1 is what OCR drops most. A table that prints its ones has one on every row. */
function restoreOnes(rows: SettledRow[], at: number): void {
  const printed = rows.map(({ answers }) => answers[at]).filter(({ value }) => value !== null);
  const one = printed.find(({ value }) => readNumber(String(value))?.value === 1);
  if (!one || printed.length < COUNTED * rows.length) return;
  const place = one.cell?.runs[0][0];
  for (const { line, answers } of rows) {
    const isEmpty = !place || !line.tokens.some((token) => token.term.hasDigit && overlapX(token, place) > 0);
    if (answers[at].value === null && line.page.readBy === "ocr" && isEmpty)
      answers[at] = { value: one.value, ...LOST_ONE };
  }
}

/** The sign or code that is printed with one of a row's amounts. */
const currencyTokens = (answers: Answer[]) =>
  answers.flatMap(({ cell }) => (cell?.span ? cell.runs[0] : [])).filter(({ term }) => isCurrency(term.core));

/** Fills the blanks that the rest of a row or of its column implies. */
export function fillImplied(grid: Grid, rows: SettledRow[], { guide, columns, learnedFrom }: TableModel): void {
  for (const [at, { sense, kind }] of guide?.columns.entries() ?? []) {
    const isAbout = (concept: Concept) => sense.parts.some((part) => part.concept === concept);
    if (kind === "number" && isAbout("quantity")) restoreOnes(rows, at);
    if (sense.holds !== "currency" || learnedFrom.found > 0) continue;
    for (const { answers } of rows)
      if (answers[at].value === null) answers[at] = answerIn(grid, columns[at], currencyTokens(answers).slice(0, 1));
  }
}
