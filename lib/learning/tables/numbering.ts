import { remember } from "@/lib/learning/spans/tokenized-doc";
import { isLike, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { isData, opensTable } from "./nesting";

export type Level = "item" | "detail";

/** Whether a line's first or second token numbers it among its peers. */
export function numbersLine({ sorts }: Grid, line: GridLine, at: number): boolean {
  if (at > 1 || sorts[line.tokens[at]?.index] === SORT.date) return false;
  const own = Number(line.tokens[at]?.term.core);
  return [-1, 1].some((step) =>
    line.peers[line.amongPeers + step]?.tokens.slice(0, 2).some(({ term }) => Number(term.core) === own + step),
  );
}

export const isNumbered = (grid: Grid, line: GridLine): boolean => [0, 1].some((at) => numbersLine(grid, line, at));

export const hasCaption = ({ tokens }: GridLine): boolean =>
  tokens.some(({ term }) => term.isWord && term.trail.includes(":"));

/** A line of fewer cells is a group's title or a note. */
const FEWEST_CELLS = 3;

function findLevels(grid: Grid): Map<GridLine, Level> {
  const levels = new Map<GridLine, Level>();
  const numbered = new Set(grid.lines.filter((line) => isNumbered(grid, line)).map(({ peers }) => peers));
  let item: GridLine | undefined;
  for (const line of grid.lines) {
    if (line.phrases.length < FEWEST_CELLS) continue;
    if (opensTable(grid, line) && numbered.has(line.peers) && !hasCaption(line)) item = line;
    else if (item && isData(line) && line.heading?.key === item.heading?.key) {
      if (line.tokens[0].x0 < item.tokens[0].x1 || isLike(grid, line, item)) continue;
      levels.set(line, "detail");
      if (line.peers.length >= item.peers.length && !levels.has(item))
        for (const peer of item.peers) levels.set(peer, "item");
    }
  }
  return levels;
}

/** Numbered items may share their headings with details: lines of another kind that leave the number's place empty. */
export const levelOf = (grid: Grid, line: GridLine): Level | undefined =>
  remember(grid.doc, "levels", () => findLevels(grid)).get(line);
