import { clamp, intersection, uniqBy } from "es-toolkit";
import { symbolsOf } from "./features";
import type { GridLine } from "./grid";
import type { Heading } from "./headings";

/** A table's layout is known by the words of its headings. */
export type Layout = number[];

/** The shares of their words that two layouts have in common when they are the same, and when they are unrelated. */
const SHARED = { same: 0.9, unrelated: 0.5 };

const layoutOf = (heading: Heading | null): Layout => symbolsOf(heading?.words ?? []);

export const layoutsOf = (lines: GridLine[]): Layout[] =>
  uniqBy(lines, ({ heading }) => heading?.key).map(({ heading }) => layoutOf(heading));

/** From 0 to 1: how unlike all of the layouts some headings are. */
export function noveltyOf(heading: Heading | null, layouts: Layout[]): number {
  const own = layoutOf(heading);
  const shares = layouts.map((layout) => {
    const shared = intersection(own, layout).length;
    const all = own.length + layout.length - shared;
    return all === 0 ? 1 : shared / all;
  });
  return clamp((SHARED.same - Math.max(0, ...shares)) / (SHARED.same - SHARED.unrelated), 0, 1);
}
