import { median } from "es-toolkit";
import { boxAround, overlapX, type Span, widthOf } from "@/lib/documents/geometry";
import { GUTTER } from "@/lib/documents/phrases";
import type { Phrase } from "./phrase";

/** A white channel with text on both sides, from row `first` to row `last`. */
export type Gutter = Span & { first: number; last: number; support: number };

/** A blank band across everything, this many lines high, ends a gutter. */
const BREAK = 3.5;

export const sizeOf = (rows: Phrase[][]): number => median(rows.flat().map((phrase) => phrase.size));

export const gapAbove = (rows: Phrase[][], index: number): number =>
  boxAround(rows[index]).y0 - boxAround(rows[index - 1]).y1;

/** The widest part of a span that a row leaves blank. */
function leftBlank(span: Span, row: Phrase[]): Span {
  let widest = { x0: 0, x1: 0 };
  let x0 = span.x0;
  for (const next of [...row, { x0: span.x1, x1: span.x1 }]) {
    const x1 = Math.min(span.x1, next.x0);
    if (x1 - x0 > widthOf(widest)) widest = { x0, x1 };
    x0 = Math.max(x0, next.x1);
  }
  return widest;
}

/** The gutter that parts the most text. */
export function longestGutter(rows: Phrase[][]): Gutter | undefined {
  const size = sizeOf(rows);
  const boxes = rows.map(boxAround);
  const grow = (gutter: Gutter, end: "first" | "last", step: number) => {
    for (let next = gutter[end] + step; rows[next]; next += step) {
      const { x0, x1 } = leftBlank(gutter, rows[next]);
      const upper = Math.min(next, next - step);
      if (x1 - x0 < GUTTER * size || boxes[upper + 1].y0 - boxes[upper].y1 > BREAK * size) return;
      Object.assign(gutter, { x0, x1, [end]: next });
    }
  };
  const found: Gutter[] = [];
  rows.forEach((row, index) => {
    // Columns whose lines are not level with each other have their gap between one row and the next.
    const pair = row.length > 1 ? row : [...row, ...(rows[index + 1] ?? [])].sort((a, b) => a.x0 - b.x0);
    for (let at = 1; at < pair.length; at++) {
      const gutter = {
        ...leftBlank({ x0: pair[at - 1].x1, x1: pair[at].x0 }, row),
        first: index,
        last: index,
        support: 0,
      };
      if (widthOf(gutter) < GUTTER * size) continue;
      if (found.some((known) => known.last >= index && known.x0 >= gutter.x0 && known.x1 <= gutter.x1)) continue;
      grow(gutter, "last", 1);
      grow(gutter, "first", -1);
      const band = boxes.slice(gutter.first, gutter.last + 1);
      const [left, right] = [band.filter((box) => box.x0 < gutter.x0), band.filter((box) => box.x1 > gutter.x1)];
      found.push({ ...gutter, support: Math.min(left.length, right.length) });
    }
  });
  const [longest] = found.sort((a, b) => b.support - a.support);
  if (!longest) return undefined;
  // Spaces between words line up by chance, so a narrow gutter needs more rows to show it.
  const leastSupport = widthOf(longest) > 1.5 * size ? 2 : 4;
  return longest.support >= leastSupport ? longest : undefined;
}

/** The spans that text fills, left to right. A gap counts though up to `crossings` phrases run across it. */
export function columnsOf(rows: Phrase[][], crossings: number): Span[] {
  const phrases = rows.flat();
  function spansSeveral(phrase: Phrase): boolean {
    const counts = rows.map((row) => row.filter((other) => overlapX(other, phrase) > 0).length);
    const [several, one] = [counts.filter((count) => count > 1).length, counts.filter((count) => count === 1).length];
    return several > Math.max(crossings, one / 2);
  }
  const crossers = crossings === 0 ? [] : phrases.filter(spansSeveral);
  const columns: Span[] = [];
  for (const { x0, x1, size } of phrases.filter((phrase) => !crossers.includes(phrase)).sort((a, b) => a.x0 - b.x0)) {
    const last = columns.at(-1);
    // In a cramped table, neighbouring columns graze each other.
    if (last && x0 < last.x1 - 0.3 * Math.min(size, x1 - x0, widthOf(last))) last.x1 = Math.max(last.x1, x1);
    else columns.push({ x0, x1 });
  }
  return columns;
}
