import { meanBy, median } from "es-toolkit";
import { sketchSimilarity } from "@/lib/labels/layouts";

/** With fewer, nothing says how far a new layout of the same kind may lie. More add time and little else. */
const LAYOUTS = { fewest: 4, most: 60 };

/** A document of another kind is less alike than both of these shares of the known layouts' own likeness. */
const SHARE_OF = { median: 0.5, lowest: 0.9 };

/**
 * Whether a first page shares far fewer words with the known layouts than each of those does with the rest. `known` has
 * one sketch for each layout, so the more varied they are, the less is taken for another kind.
 */
export function isOfOtherKind(sketch: number[], known: number[][]): boolean {
  const layouts = known.filter(({ length }) => length > 0).slice(0, LAYOUTS.most);
  if (sketch.length === 0 || layouts.length < LAYOUTS.fewest) return false;
  const likeness = (one: number[]) =>
    meanBy(
      layouts.filter((other) => other !== one),
      (other) => sketchSimilarity(one, other),
    );
  const usual = layouts.map(likeness);
  return likeness(sketch) < Math.min(SHARE_OF.median * median(usual), SHARE_OF.lowest * Math.min(...usual));
}
