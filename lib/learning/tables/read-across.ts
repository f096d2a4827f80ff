import { maxBy, uniq } from "es-toolkit";
import type { Sense } from "@/lib/learning/features/sense";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { readMonth } from "@/lib/values/dates";
import { answerIn, NO_ANSWER, rowByShape, type SettledRow } from "./answers";
import type { Column } from "./columns";
import { SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import type { Guide } from "./guide";
import type { PrintedColumn } from "./headed-tables";
import { type PlacedTable, type Placement, placementOf } from "./placement";
import { recordRows } from "./records";
import { SUMMARY, summaryOf } from "./summaries";

type Outline = { guide?: Guide; columns: Column[]; lists: { table: Outline }[] };

const NAMES_IT = 0.65;
const HEADS_COLUMN = "It heads the column that this row is read from.";

/** The last line of a heading, which is the one that tells its column from the next. */
const ownHeading = ({ heading }: PrintedColumn): Token[] =>
  heading.filter(({ phrase }) => phrase.line === heading.at(-1)?.phrase.line);

/** For each of the schema's columns, the line of a table whose first cell names it. The best matches choose first. */
function namedLines({ matchers }: Placement, { columns: [stub] }: PlacedTable): (GridLine | undefined)[] {
  const matches = [...stub.cells].flatMap(([line, words]) =>
    line.phrases.length < 3 ? [] : matchers.map((match, at) => ({ line, at, score: match(words).score })),
  );
  const lines: (GridLine | undefined)[] = matchers.map(() => undefined);
  for (const { line, at } of matches.filter(({ score }) => score > NAMES_IT).sort((a, b) => b.score - a.score))
    if (!lines[at] && !lines.includes(line)) lines[at] = line;
  return lines;
}

/** A table with one row of the schema in each column, and the schema's columns named down its side. */
function transposedRows(placement: Placement, columns: Column[], table: PlacedTable): SettledRow[] {
  const { grid, matchers } = placement;
  const lines = namedLines(placement, table);
  const named = lines.filter((line) => line !== undefined);
  const headed = matchers.filter((match) => table.columns.some(({ heading }) => match(heading).score > NAMES_IT));
  if (named.length < Math.max(2, columns.length / 2, headed.length + 1)) return [];
  const records = table.columns
    .slice(1)
    .filter(({ cells }) => named.filter((line) => cells.has(line)).length * 2 > named.length);
  const heads = lines.indexOf(undefined);
  return (records.length < 2 ? [] : records).map((record) =>
    rowByShape(
      named[0],
      columns.map((column, at) => {
        const line = lines[at];
        if (line) return answerIn(grid, column, record.cells.get(line));
        return at === heads ? answerIn(grid, column, ownHeading(record), HEADS_COLUMN) : NO_ANSWER;
      }),
    ),
  );
}

const isPeriod = ({ parts }: Sense) =>
  parts.some(({ concept, stem }) => /^(?:year|period|date|month|quarte)$/.test(concept ?? stem));

const headsPeriod = ({ sorts }: Grid, column: PrintedColumn) =>
  ownHeading(column).some(
    ({ term, index }) =>
      sorts[index] === SORT.date ||
      /^(?:(?:fy)?(?:19|20)\d\d|fy\d\d|q[1-4])$/.test(term.folded) ||
      !!readMonth(term.core),
  );

/** Which columns of a schema take a period and the one figure that it has, if it has such. */
function periodAndFigure({ guide }: Outline): { period: number; figure: number } | undefined {
  const sought = guide?.columns ?? [];
  const period = sought.findIndex(({ sense }) => isPeriod(sense) && sense.holds !== "money");
  const figures = [...sought.keys()].filter((at) => at !== period && sought[at].kind === "number");
  return period >= 0 && figures.length === 1 ? { period, figure: figures[0] } : undefined;
}

/** A table with a column for each period, where the schema has a row for each figure, or a list of them in each row. */
function crossedRows({ grid }: Placement, outline: Outline, table: PlacedTable): SettledRow[] {
  const inner = outline.lists.length === 1 ? outline.lists[0].table : outline;
  const parts = periodAndFigure(inner);
  const periods = table.columns.slice(1).filter((column) => headsPeriod(grid, column));
  if (!parts || periods.length < 2) return [];
  const [stub] = table.columns;
  const name = outline.columns.findIndex(
    ({ kind }, at) => kind === "text" && (inner !== outline || at !== parts.period),
  );
  return [...stub.cells].flatMap(([line, words]) => {
    const named = outline.columns.map((column, at) => (at === name ? answerIn(grid, column, words) : NO_ANSWER));
    const rows = periods.flatMap((period) => {
      const answers = inner.columns.map((_, at) => (inner === outline ? named[at] : NO_ANSWER));
      answers[parts.period] = answerIn(grid, inner.columns[parts.period], ownHeading(period), HEADS_COLUMN);
      answers[parts.figure] = answerIn(grid, inner.columns[parts.figure], period.cells.get(line));
      return answers[parts.figure].value === null ? [] : rowByShape(line, answers);
    });
    if (rows.length * 2 <= periods.length || summaryOf(grid, line) === SUMMARY.totals) return [];
    return inner === outline ? rows : rowByShape(line, named, [rows]);
  });
}

/** The rows of a table that does not print one row a line, or none if the document has no such table. */
export function readAcross(grid: Grid, outline: Outline): SettledRow[] {
  if (!outline.guide) return [];
  const placement = placementOf(grid, outline.guide);
  // A table that the schema's columns head is the one meant.
  const isOutranked = (table: PlacedTable) => table !== placement.best && (placement.best?.named ?? 0) > 0.5;
  const readings = uniq([...placement.tableOf.values()])
    .filter((table) => !isOutranked(table))
    .flatMap((table) => [transposedRows(placement, outline.columns, table), crossedRows(placement, outline, table)]);
  return maxBy([...readings, recordRows(placement, outline.columns)], ({ length }) => length) ?? [];
}
