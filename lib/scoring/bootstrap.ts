import { seededRandom } from "@/lib/random";
import type { Weights } from "./tally";

const RESAMPLES = 1000;
export const Z_95 = 1.96;

/** The accuracy of each resample of the documents. Lists of one length get the same draws, so they come out paired. */
export function resampleAccuracy(documents: Weights[]): Float64Array {
  const random = seededRandom(1);
  return new Float64Array(RESAMPLES).map(() => {
    let right = 0;
    let total = 0;
    for (let draw = 0; draw < documents.length; draw++) {
      const drawn = documents[Math.floor(random() * documents.length)];
      right += drawn.right;
      total += drawn.total;
    }
    return total > 0 ? right / total : 0;
  });
}

export function middle95(samples: Float64Array): [number, number] {
  const sorted = samples.toSorted();
  const tail = Math.floor(sorted.length * 0.025);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

/**
 * The bootstrap sees no doubt when all documents score alike: one document, or all of them perfect. So the interval is
 * never narrower than Wilson's for that many independent cells.
 */
export function accuracyInterval(documents: Weights[], accuracy: number, cells: number): [number, number] {
  if (cells === 0) return [0, 1];
  const [low, high] = middle95(resampleAccuracy(documents));
  const pull = Z_95 ** 2 / cells;
  const centre = (accuracy + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((accuracy * (1 - accuracy) + pull / 4) / cells)) / (1 + pull);
  return [Math.max(0, Math.min(low, centre - reach)), Math.min(1, Math.max(high, centre + reach))];
}
