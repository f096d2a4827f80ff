import { memoize } from "es-toolkit";
import { isBlank, type Json, valueAt } from "@/lib/values/json";
import { type Column, cellKeys, labelKeys } from "./columns";
import { oncePerIndex } from "./features";
import type { Grid, GridLine } from "./grid-types";
import { opensTable, remaindersOf } from "./nesting";

/** What a cell adds to a line's claim to begin its row, by how many lines further down the cell stands. */
const CLOSENESS = new Map([
  [-2, 0.1],
  [-1, 0.2],
  [0, 1],
  [1, 0.8],
  [2, 0.7],
  [3, 0.6],
  [4, 0.5],
]);
/** Added for a line of the kind that opens a table, or that opens a page with the rest of a row. */
const OPENER_CLAIM = 0.5;
/** The least share of a row's cells that must stand around a line. */
const ENOUGH = 0.4;
/** Only a cell on the line itself claims more than this, and a row begins with one. */
const ON_THE_LINE = 0.82;
/** A text may wrap anywhere, so it is also sought by this many of its first letters. */
const OPENING = 9;

const contentOf = oncePerIndex((_: Grid, line: GridLine) => ({
  text: line.tokens.map(({ term }) => term.folded).join(""),
  words: new Set(line.tokens.map(({ term }) => term.folded)),
  values: new Set([...line.dates, ...line.numbers].flatMap((span) => cellKeys({ span, runs: [] }))),
}));

/** From 0 to 1 for each line: how well it shows a label. */
function sightings(grid: Grid, column: Column, label: Json): number[] {
  const keys = labelKeys(column, label);
  return grid.lines.map((line) => {
    const { text, words, values } = contentOf(grid, line);
    if (column.kind === "date" || column.kind === "number")
      return Number(keys.some((key) => values.has(key) || values.has(key.replace(/^-/, ""))));
    if (keys[0].length < 4) {
      if (keys[0] !== "" && words.has(keys[0])) return 1;
      return keys[0].length > 1 && text.includes(keys[0]) ? 0.3 : 0;
    }
    return text.includes(keys[0]) ? 1 : text.includes(keys[0].slice(0, OPENING)) ? 0.85 : 0;
  });
}

/** For each row, each line's claim to begin it; 0 where too little of the row is near. */
function claimsOf(grid: Grid, columns: Column[], rows: Json[]): Float32Array[] {
  const printed = columns.filter(({ kind }) => kind !== "choice");
  const nearness = printed.map((column) =>
    memoize((label: Json) => {
      const near = new Float32Array(grid.lines.length);
      const seen = sightings(grid, column, label);
      for (const [at, strength] of seen.entries())
        if (strength > 0)
          for (const [offset, share] of CLOSENESS) near[at - offset] = Math.max(near[at - offset], strength * share);
      return seen.some(Boolean) ? near : null;
    }),
  );
  const openers = grid.lines.map(
    (line) => OPENER_CLAIM * (remaindersOf(grid).has(line) ? 1.1 : Number(opensTable(grid, line))),
  );
  return rows.map((row) => {
    const labels = printed.map(({ names }) => valueAt(row, names));
    const cells = labels.flatMap((label, at) => (isBlank(label) ? [] : (nearness[at](label) ?? [])));
    const filled = labels.filter((label) => !isBlank(label)).length;
    return new Float32Array(grid.lines.length).map((_, line) => {
      let [total, best] = [0, 0];
      for (const near of cells) [total, best] = [total + near[line], Math.max(best, near[line])];
      return best > ON_THE_LINE && total >= ENOUGH * filled ? total + openers[line] : 0;
    });
  });
}

/** The lines, in the order of the rows, with the greatest total claim. Of equals, the earliest. */
function inOrder(claims: Float32Array[], lineCount: number): number[] {
  const best = Array.from({ length: claims.length + 1 }, () => new Float32Array(lineCount + 1));
  for (let row = claims.length - 1; row >= 0; row--)
    for (let line = lineCount - 1; line >= 0; line--)
      best[row][line] = Math.max(best[row][line + 1], best[row + 1][line], claims[row][line] + best[row + 1][line + 1]);
  const lines = claims.map(() => -1);
  for (let [row, line] = [0, 0]; row < claims.length && line < lineCount; ) {
    const here = best[row][line] - 1e-3;
    if (claims[row][line] > 0 && claims[row][line] + best[row + 1][line + 1] >= here) lines[row++] = line++;
    else if (best[row + 1][line] >= here) row++;
    else line++;
  }
  return lines;
}

/** The line at which each labelled row begins, or null. Labels carry no boxes, and need not keep the page's order. */
export function alignRows(grid: Grid, columns: Column[], rows: Json[]): (GridLine | null)[] {
  const claims = claimsOf(grid, columns, rows);
  const lines = inOrder(claims, grid.lines.length);
  const taken = new Set(lines);
  for (const [row, own] of claims.entries()) {
    const top = own.reduce((most, claim) => Math.max(most, claim), 0);
    if (top === 0 || own[lines[row]] >= top * 0.85) continue;
    const better = own.findIndex((claim, line) => claim === top && !taken.has(line));
    if (better < 0) continue;
    taken.delete(lines[row]);
    taken.add(better);
    lines[row] = better;
  }
  return lines.map((line) => grid.lines[line] ?? null);
}
