import { onceFor } from "@/lib/learning/once-for";
import { SLOT_MASK } from "@/lib/learning/registry/registry";
import { FeatureIndex } from "./feature-index";
import type { Query } from "./query";

/** A log-linear model over the options of a query. */
export type Ranker = { features: number[]; weights: number[] };
/** `mask` keeps the bits of a feature by which its weight is known. */
export type Weights = { index: FeatureIndex; weights: ArrayLike<number>; mask?: number };
export type Ranked = { option: number; score: number; chance: number };

const weightsOf = onceFor(({ features, weights }: Ranker): Weights => {
  const index = new FeatureIndex();
  for (const feature of features) index.add(feature);
  const isUnnamed = features.every((feature) => (feature & SLOT_MASK) === 0);
  return { index, weights: Float64Array.from(weights), mask: isUnnamed ? ~SLOT_MASK : -1 };
});

function sumWeights(
  { index, weights, mask = -1 }: Weights,
  features: ArrayLike<number>,
  from: number,
  to: number,
): number {
  let sum = 0;
  for (let at = from; at < to; at++) {
    const found = index.find(features[at] & mask);
    if (found >= 0 && found < weights.length) sum += weights[found];
  }
  return sum;
}

export const weigh = (ranker: Ranker, features: number[]): number =>
  sumWeights(weightsOf(ranker), features, 0, features.length);

/** Every option's score by the layers alone. */
export function scoreLayers(weights: Weights, { size, layers }: Query): Float64Array {
  const scores = new Float64Array(size);
  for (const { features, starts, bagOf } of layers) {
    const bags = new Float64Array(starts.length - 1);
    for (let bag = 0; bag < bags.length; bag++) bags[bag] = sumWeights(weights, features, starts[bag], starts[bag + 1]);
    for (let option = 0; option < size; option++) scores[option] += bags[bagOf[option]];
  }
  return scores;
}

/** The options with the highest scores, best first; of equals, the earlier. */
export function bestOptions(scores: Float64Array, count: number): number[] {
  const best: number[] = [];
  for (let option = 0; option < scores.length; option++) {
    if (best.length === count && scores[option] <= scores[best[count - 1]]) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]] < scores[option]; at--) best[at] = best[at - 1];
    best[at] = option;
  }
  return best;
}

/** The shortlisted options, best first, with chances that add up to 1. */
export function rank(ranker: Ranker, query: Query, shortlist = 60): Ranked[] {
  const scores = scoreLayers(weightsOf(ranker), query);
  const options = bestOptions(scores, shortlist);
  if (query.none !== undefined && !options.includes(query.none)) options.push(query.none);
  const ranked = options
    .map((option) => ({
      option,
      score: scores[option] + weigh(ranker, query.closerLook?.(option) ?? []),
      chance: 0,
    }))
    .sort((a, b) => b.score - a.score);
  let total = 0;
  for (const entry of ranked) {
    entry.chance = Math.exp(entry.score - ranked[0].score);
    total += entry.chance;
  }
  for (const entry of ranked) entry.chance /= total;
  return ranked;
}

/** One ranker whose scores are the mean of the others'. */
export function averageRankers(rankers: Ranker[]): Ranker {
  const sums = new Map<number, number>();
  for (const { features, weights } of rankers) {
    for (const [i, feature] of features.entries()) sums.set(feature, (sums.get(feature) ?? 0) + weights[i]);
  }
  return {
    features: [...sums.keys()],
    weights: [...sums.values()].map((sum) => Math.round((1000 * sum) / rankers.length) / 1000),
  };
}
