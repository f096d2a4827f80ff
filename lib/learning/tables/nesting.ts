import { remember } from "@/lib/learning/spans/tokenized-doc";
import type { Grid, GridLine } from "./grid-types";

/** Where a line stands in the table that it may belong to. */
type Standing = {
  /** The first line of data under its headings. Rows look like it, and a row's further lines do not. */
  opener: GridLine;
  /** Its headings stand within the rows of another table. */
  isInner: boolean;
};

type Table = { opener: GridLine; headings: GridLine; inside: number; outside: number };

/** How many lines may lie between headings and their first row, or between a row and the headings within it. */
const REACH = 5;

export const isData = (line: GridLine) => !line.isHeading && line.phrases.length >= 2 && line.fit >= 0.5;
const isInner = (table: Table) => table.inside > 0 && table.inside * 2 >= table.outside;

/** Whether headings could be those of a table within the one that a line above them is in. */
function standsWithin({ slack }: Grid, headings: GridLine, above: GridLine, outer: Table): boolean {
  if (above.dates.length === 0 && above.numbers.length < 2) return false;
  if (isInner(outer)) return headings.index === above.index + 1;
  const indent = headings.tokens[0].x0 - outer.headings.tokens[0].x0;
  const resumes = above.amongPeers < above.peers.length - 1;
  const isNarrower = outer.headings.phrases.length >= 4 && headings.tokens.length < outer.headings.tokens.length;
  return isNarrower && indent > (resumes ? -slack : slack);
}

function findTables(grid: Grid): (Table | undefined)[] {
  const byKey = new Map<number, Table>();
  const judged = new Set<GridLine>();
  const tables: (Table | undefined)[] = [];
  for (const line of grid.lines) {
    if (!line.heading || !isData(line)) continue;
    const { key, line: headings } = line.heading;
    const opens = line.index - headings.index <= REACH && line.phrases.length * 4 >= headings.phrases.length;
    if (opens && !judged.has(headings)) {
      const table = byKey.get(key) ?? { opener: line, headings, inside: 0, outside: 0 };
      const within = grid.lines.slice(Math.max(0, headings.index - REACH), headings.index).some((above) => {
        const outer = tables[above.index];
        return outer && outer !== table && above.page === headings.page && standsWithin(grid, headings, above, outer);
      });
      table[within ? "inside" : "outside"]++;
      byKey.set(key, table);
      judged.add(headings);
    }
    tables[line.index] = byKey.get(key);
  }
  return tables;
}

const findStandings = (grid: Grid): (Standing | undefined)[] =>
  findTables(grid).map((table) => table && { opener: table.opener, isInner: isInner(table) });

export const standingOf = (grid: Grid, line: GridLine): Standing | undefined =>
  remember(grid.doc, "standings", () => findStandings(grid))[line.index];

/** Whether a line is of the kind that opens a table of its own. */
export function opensTable(grid: Grid, line: GridLine): boolean {
  const standing = standingOf(grid, line);
  return standing?.opener.peers === line.peers && !standing.isInner;
}

/** The lines that begin a page with the rest of a row from the page before. Some labellers make them rows of their own. */
export const remaindersOf = (grid: Grid): Set<GridLine> =>
  remember(grid.doc, "remainders", () => {
    const remainders = new Set<GridLine>();
    const lastPageOf = new Map<number, number>();
    let awaitedUntil = -1;
    for (const line of grid.lines) {
      const { heading, lastHeading, pageIndex } = line;
      const follows = lastHeading?.line.index === line.index - 1 && lastHeading.line.phrases.length >= 4;
      if (follows && lastPageOf.get(lastHeading.key) === pageIndex - 1) awaitedUntil = line.index + REACH;
      const isInner = standingOf(grid, line)?.isInner;
      if (isInner && line.index < awaitedUntil) remainders.add(line);
      if (isInner || opensTable(grid, line)) awaitedUntil = -1;
      if (heading && opensTable(grid, line)) lastPageOf.set(heading.key, pageIndex);
    }
    return remainders;
  });
