import { groupBy, mapValues, maxBy, meanBy, sum, sumBy } from "es-toolkit";
import { hashValue } from "@/lib/hash";
import { conceptsAt } from "@/lib/learning/features/meanings";
import { onceFor } from "@/lib/learning/once-for";
import type { Query } from "@/lib/learning/ranker/query";
import { rank } from "@/lib/learning/ranker/rank";
import { remember, type Token } from "@/lib/learning/spans/tokenized-doc";
import { lineOfToken } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import type { Guide } from "./guide";
import { type HeadedTable, headedTables, tokensOf } from "./headed-tables";
import { type Match, type Matcher, matcherOf } from "./heading-match";
import { hasCaption } from "./numbering";
import { placerQuery } from "./placer-features";
import { lastAmountOn } from "./summaries";

export type PlacedTable = HeadedTable & {
  /** For each of the schema's columns, its query, and its chance of being each printed column and, last, of being none. */
  queries: Query[];
  chances: number[][];
  /** From 0 to 1: how well the headings name the schema's columns, and the lines above them the table. */
  named: number;
  titled: number;
  /** The words of a short line just above the headings, if there is one. */
  title: Token[];
};

/** Where a schema's columns stand in a document's tables. */
export type Placement = {
  grid: Grid;
  guide: Guide;
  /** The same for the same guide. */
  key: string;
  matchers: Matcher[];
  matchTitle: Matcher;
  tableOf: Map<GridLine, PlacedTable>;
  /** The printed column that a token stands in. */
  columnOf: Map<Token, number>;
  /** The table that is most likely meant. */
  best: PlacedTable | undefined;
};

const ROUNDS = 15;
const TITLE_LINES = 3;
const FEW_COLUMNS = 3;

/**
 * Two columns of one kind cannot both be the same printed column, so they bid for it until its chances add up to one.
 * A start and an end may share one, and so may two texts that its heading both names.
 */
function shareOut(wishes: number[][], kinds: string[], matches: Match[][]): number[][] {
  const roomFor = (field: number, column: number) =>
    kinds[field] === "date" || (kinds[field] === "text" && matches[field][column].named > 0.9) ? 2 : 1;
  let chances = wishes;
  for (let round = 0; round < ROUNDS; round++) {
    const loads = mapValues(
      groupBy(chances, (_, field) => kinds[field]),
      (rivals) => rivals[0].map((_, column) => sumBy(rivals, (own) => own[column])),
    );
    chances = chances.map((own, field) => {
      const bids = own.map((chance, column) =>
        column < own.length - 1
          ? chance / Math.max(1, loads[kinds[field]][column] / roomFor(field, column)) ** 2
          : chance,
      );
      const total = sum(bids);
      return bids.map((bid) => bid / total);
    });
  }
  return chances;
}

/** Whether a table's headings name enough of the schema's columns to go by. */
export const isNamed = (table: PlacedTable | undefined): boolean => (table?.named ?? 0) > 0.25;

/** How likely a table is the one meant. A single row is more often a summary. */
export const standingOfTable = ({ named, titled, sample }: PlacedTable): number =>
  named * (sample.length > 1 ? 1 : 0.6) + 0.3 * titled;

/** Whether a line fills a table whose headings are understood, and name other things than the schema's columns. */
export function isOfOtherThings({ grid, tableOf }: Placement, line: GridLine): boolean {
  const table = tableOf.get(line);
  if (!table || table.named > 0.12 || table.titled > 0.5 || line.phrases.length * 2 <= table.columns.length)
    return false;
  const known = table.columns.filter(({ heading }) =>
    heading.some(({ index }) => conceptsAt(grid.doc)[index].length > 0),
  );
  return known.length >= Math.max(2, table.columns.length / 2);
}

export const headingText = onceFor(({ columns }: HeadedTable): string =>
  columns.flatMap(({ heading }) => heading.map(({ term }) => term.folded)).join(),
);

export const isListTitle = ({ matchTitle }: Placement, { phrases, tokens, numbers }: GridLine): boolean =>
  phrases.length === 1 && numbers.length === 0 && matchTitle(tokens).score > 0.9;

/** Whether a line is in another table than the one that has the list's name, or that names its columns far better. */
export function isInUnmeantTable({ tableOf, best }: Placement, line: GridLine): boolean {
  const table = tableOf.get(line);
  if (!table || !best) return false;
  const hasOwnHeadings = headingText(table) !== headingText(best);
  if (hasOwnHeadings && best.sample.length > 1 && best.named > 0.7 && table.named < best.named - 0.3) return true;
  const isUntitled = best.titled >= 0.75 && table.titled <= 0.3 && table.head[0].page === best.head[0].page;
  return isUntitled && (table.title.length > 0 || hasOwnHeadings);
}

function place(grid: Grid, guide: Guide, key: string): Placement {
  const matchers = guide.columns.map(({ sense }) => matcherOf(grid.doc, sense));
  const matchTitle = matcherOf(grid.doc, guide.sense);
  const namesOn = (line: GridLine) => {
    const isRunTogether = line.phrases.length < 3 && line.tokens.length < 8 && !hasCaption(line);
    const headings = isRunTogether
      ? line.tokens.map((token) => [token])
      : line.phrases.map((each) => tokensOf(grid, each));
    const scores = headings.map((words) => (words.length > 5 ? [] : matchers.map((match) => match(words).score)));
    const named = scores.filter((own) => own.some((score) => score > 0.5));
    return named.length * 3 < headings.length ? 0 : new Set(named.map((own) => own.indexOf(Math.max(...own)))).size;
  };
  const found = headedTables(grid, namesOn).map((table): PlacedTable => {
    const matches = matchers.map((match) => table.columns.map(({ heading }) => match(heading)));
    const titles = table.columns.map(({ heading }) => matchTitle(heading));
    const queries = guide.columns.map(({ sense }, at) => placerQuery(grid, table, { at, sense, matches, titles }));
    const wishes = queries.map((query, at) =>
      rank(guide.columns[at].placer, query, query.size)
        .sort((a, b) => a.option - b.option)
        .map(({ chance }) => chance),
    );
    const chances = shareOut(
      wishes,
      guide.columns.map(({ kind }) => kind),
      matches,
    );
    const named = meanBy([...matches.keys()], (at) =>
      sumBy(matches[at], ({ score }, column) => score * chances[at][column]),
    );
    const { index } = table.head[0];
    const above = grid.lines
      .slice(Math.max(0, index - TITLE_LINES), index)
      .filter((line) => line.tokens.length < 10 && line.phrases.length < 3 && !lastAmountOn(grid, line));
    const titled = Math.max(
      ...titles.map(({ score }) => score),
      ...above.map(({ phrases }) => matchTitle(tokensOf(grid, phrases[0])).score),
    );
    const over = above.at(-1);
    const isTitle = over?.index === index - 1 && over.page === table.head[0].page && over.phrases.length === 1;
    return { ...table, queries, chances, named: named || 0, titled, title: isTitle ? over.tokens : [] };
  });
  // On a photograph, the words of any line may stand apart as a few headings do.
  const tables = found.filter(
    ({ head, columns, named }) => head[0].page.readBy !== "ocr" || columns.length > FEW_COLUMNS || named > 0.05,
  );
  // Headings that are repeated with no title go on with the same table.
  for (const [at, table] of tables.entries())
    if (at > 0 && table.title.length === 0 && headingText(table) === headingText(tables[at - 1]))
      table.titled = Math.max(table.titled, tables[at - 1].titled);
  const tableOf = new Map(tables.flatMap((table) => [...table.head, ...table.lines].map((line) => [line, table])));
  const columnOf = new Map<Token, number>();
  for (const { columns } of tables)
    for (const [at, { cells }] of columns.entries())
      for (const token of [...cells.values()].flat()) columnOf.set(token, at);
  return { grid, guide, key, matchers, matchTitle, tableOf, columnOf, best: maxBy(tables, standingOfTable) };
}

const keyOf = onceFor((guide: Guide) => hashValue(guide));

export function placementOf(grid: Grid, guide: Guide): Placement {
  const key = keyOf(guide);
  return remember(grid.doc, `placement ${key}`, () => place(grid, guide, key));
}

/** The heading of the printed column that a token stands in. */
export const headingWords = ({ grid, tableOf, columnOf }: Placement, token: Token): Token[] =>
  tableOf.get(lineOfToken(grid, token))?.columns[columnOf.get(token) ?? -1]?.heading ?? [];
