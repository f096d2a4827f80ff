import { partition } from "es-toolkit";
import { boxAround, middleX, middleY, overlapX, overlapY } from "@/lib/documents/geometry";
import type { Box, Word } from "@/lib/documents/page";
import { isLevel, isUpright } from "@/lib/documents/rules";

/** In points: rules this close touch, or are one. */
export const NEAR = 3;

export const holds = ({ x0, y0, x1, y1 }: Box, word: Word): boolean =>
  middleX(word) > x0 && middleX(word) < x1 && middleY(word) > y0 && middleY(word) < y1;

/** The lines that have words which pass a test, with those words alone. */
export const filtered = (lines: Word[][], keeps: (word: Word) => boolean): Word[][] =>
  lines.map((line) => line.filter(keeps)).filter((line) => line.length > 0);

export const distinct = (edges: number[]): number[] =>
  edges.toSorted((a, b) => a - b).filter((edge, at, all) => at === 0 || edge - all[at - 1] > NEAR);

/** The groups of rules that cross or meet each other. */
export function gridsOf(rules: Box[]): Box[][] {
  let grids = rules.filter(isLevel).map((rule) => [rule]);
  for (const upright of rules.filter(isUpright)) {
    const meets = (rule: Box) => overlapX(rule, upright) > -NEAR && overlapY(rule, upright) > -NEAR;
    const [met, apart] = partition(grids, (grid) => grid.some(meets));
    if (met.length > 0) grids = [...apart, [...met.flat(), upright]];
  }
  return grids.filter((grid) => grid.length > 2);
}

/** The strip between two level rules, with the places of the upright rules that part it into cells. */
export type Band = Box & { edges: number[] };

export function bandsOf(grid: Box[]): Band[] {
  const { x0, y0, x1, y1 } = boxAround(grid);
  const tops = distinct([y0, y1, ...grid.filter(isLevel).map((rule) => rule.y0)]);
  const inner = grid.filter((rule) => isUpright(rule) && rule.x0 > x0 + 2 * NEAR && rule.x0 < x1 - 2 * NEAR);
  return tops.slice(1).map((bottom, at) => {
    const middle = (tops[at] + bottom) / 2;
    const edges = inner.filter((rule) => rule.y0 < middle && rule.y1 > middle).map((rule) => rule.x0);
    return { x0, x1, y0: tops[at], y1: bottom, edges: distinct(edges) };
  });
}

const sharedEdges = (a: Band, b: Band) =>
  a.edges.filter((x) => b.edges.some((other) => Math.abs(x - other) <= NEAR)).length;

/** A band of one cell is a title or a note, and parts the tables around it, unless it heads a section of one table. */
export function tablesAmong(bands: Band[], lines: Word[][]): Band[][] {
  const tables: Band[][] = [];
  let between: Band[] = [];
  for (const band of bands) {
    if (band.edges.length === 0) {
      between.push(band);
      continue;
    }
    const table = tables.at(-1);
    const last = table?.at(-1);
    const isBrief = filtered(lines, (word) => between.some((banner) => holds(banner, word))).length <= 2;
    const needed = between.length > 0 ? Math.max(band.edges.length, last?.edges.length ?? 0) : 1;
    if (table && last && isBrief && sharedEdges(last, band) >= needed) table.push(...between, band);
    else tables.push([band]);
    between = [];
  }
  return tables;
}
