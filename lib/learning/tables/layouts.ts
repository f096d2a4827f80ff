import { clamp, uniqBy } from "es-toolkit";
import { layoutSimilarity } from "@/lib/labels/layouts";
import { symbolsOf } from "./features";
import type { GridLine, Heading } from "./grid-types";

/** A table's layout is known by the sorted hashes of its headings' words. */
type Layout = number[];

/** How similar two layouts are when they are the same, and when they are unrelated. */
const SIMILARITY = { same: 0.95, unrelated: 0.67 };

const layoutOf = (heading: Heading | null): Layout => symbolsOf(heading?.words ?? []).sort((a, b) => a - b);

export const layoutsOf = (lines: GridLine[]): Layout[] =>
  uniqBy(lines, ({ heading }) => heading?.key).map(({ heading }) => layoutOf(heading));

/** From 0 to 1: how unlike all of the layouts some headings are. */
export function noveltyOf(heading: Heading | null, layouts: Layout[]): number {
  const own = layoutOf(heading);
  const nearest = Math.max(0, ...layouts.map((layout) => layoutSimilarity(own, layout)));
  return clamp((SIMILARITY.same - nearest) / (SIMILARITY.same - SIMILARITY.unrelated), 0, 1);
}
