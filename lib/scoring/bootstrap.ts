import { seededRandom } from "@/lib/random";
import type { Weights } from "./tally";

const RESAMPLES = 1000;
export const Z_95 = 1.96;

/** For each of some scorings of the same documents, the accuracy of each resample. They share their draws, so they are paired. */
export function resampleAccuracy(scorings: Weights[][]): Float64Array[] {
  const random = seededRandom(1);
  const count = scorings[0].length;
  const columns = scorings.map((documents) => ({
    rights: Float64Array.from(documents.map(({ right }) => right)),
    totals: Float64Array.from(documents.map(({ total }) => total)),
    accuracies: new Float64Array(RESAMPLES),
  }));
  const draws = new Int32Array(count);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    for (let draw = 0; draw < count; draw++) draws[draw] = random() * count;
    for (const { rights, totals, accuracies } of columns) accuracies[resample] = shareDrawn(rights, totals, draws);
  }
  return columns.map(({ accuracies }) => accuracies);
}

function shareDrawn(rights: Float64Array, totals: Float64Array, draws: Int32Array): number {
  let right = 0;
  let total = 0;
  for (let draw = 0; draw < draws.length; draw++) {
    right += rights[draws[draw]];
    total += totals[draws[draw]];
  }
  return total > 0 ? right / total : 0;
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
  const [low, high] = middle95(resampleAccuracy([documents])[0]);
  const pull = Z_95 ** 2 / cells;
  const centre = (accuracy + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((accuracy * (1 - accuracy) + pull / 4) / cells)) / (1 + pull);
  return [Math.max(0, Math.min(low, centre - reach)), Math.min(1, Math.max(high, centre + reach))];
}
