import { remember } from "@/lib/learning/spans/sheet";
import type { Grid, GridLine } from "./grid";

/** Where a line stands in the table that it may belong to. */
export type Standing = {
  /** The first line of data under its headings. Rows look like it, and a row's further lines do not. */
  opener: GridLine;
  /** Its headings stand within a row of another table. */
  isInner: boolean;
};

/** How many lines may lie between headings and their first row, or between a row and the headings within it. */
const REACH = 4;

const isData = (line: GridLine) => !line.isHeading && line.phrases.length >= 2 && line.fit >= 0.5;
const holdsFigures = (line: GridLine) => line.dates.length > 0 || line.numbers.length > 1;

function findStandings(grid: Grid): (Standing | undefined)[] {
  const byHeadings = new Map<number, Standing>();
  const standings: (Standing | undefined)[] = [];
  for (const line of grid.lines) {
    const { heading } = line;
    if (!heading || !isData(line)) continue;
    const top = heading.line;
    if (
      !byHeadings.has(heading.key) &&
      line.index - top.index <= REACH &&
      line.phrases.length * 4 >= top.phrases.length
    ) {
      const isInner = grid.lines.slice(Math.max(0, top.index - REACH), top.index).some((above) => {
        const outer = above.heading?.line;
        if (!outer || !standings[above.index] || !holdsFigures(above) || outer.phrases.length < 4) return false;
        const isNarrower =
          top.tokens.length < outer.tokens.length && top.tokens[0].x0 > outer.tokens[0].x0 - grid.slack;
        const resumes = above.amongPeers < above.peers.length - 1 || top.tokens[0].x0 > outer.tokens[0].x0 + grid.slack;
        return standings[above.index]?.isInner
          ? top.page === above.page && top.index === above.index + 1
          : isNarrower && resumes;
      });
      byHeadings.set(heading.key, { opener: line, isInner });
    }
    standings[line.index] = byHeadings.get(heading.key);
  }
  return standings;
}

export const standingOf = (grid: Grid, line: GridLine): Standing | undefined =>
  remember(grid.sheet, "standings", () => findStandings(grid))[line.index];

/** Whether a line is of the kind that opens a table of its own. */
export function opensTable(grid: Grid, line: GridLine): boolean {
  const standing = standingOf(grid, line);
  return standing?.opener.peers === line.peers && !standing.isInner;
}
