import { onceFor } from "@/lib/learning/once-for";
import { SLOT_MASK } from "@/lib/learning/registry/registry";
import { FeatureIndex } from "./feature-index";
import type { Layer, Query } from "./query";
import { sumAt } from "./vectors";

/** A log-linear model over the options of a query. */
export type Ranker = { features: number[]; weights: number[] };
/** `mask` keeps the bits of a feature by which its weight is known. */
export type Weights = { index: FeatureIndex; weights: ArrayLike<number>; mask?: number };
export type Ranked = { option: number; score: number; chance: number };

const weightsOf = onceFor(({ features, weights }: Ranker): Weights => {
  const index = new FeatureIndex(features);
  const isUnnamed = features.every((feature) => (feature & SLOT_MASK) === 0);
  return { index, weights: Float64Array.from(weights), mask: isUnnamed ? ~SLOT_MASK : -1 };
});

function weightOf({ index, weights, mask = -1 }: Weights, feature: number): number {
  const found = index.find(feature & mask);
  return found >= 0 && found < weights.length ? weights[found] : 0;
}

export function weigh(ranker: Ranker, features: number[]): number {
  const weights = weightsOf(ranker);
  let sum = 0;
  for (let at = 0; at < features.length; at++) sum += weightOf(weights, features[at]);
  return sum;
}

/** Makes a function that lends out one array of at least some length, since allocating costs more than filling. */
function reusableArray(): (length: number) => Float64Array {
  let array = new Float64Array(0);
  return (length) => {
    if (array.length < length) array = new Float64Array(2 * length);
    return array;
  };
}

const [featureWeights, bagScores, optionScores] = [reusableArray(), reusableArray(), reusableArray()];

function addBagScores(weights: Weights, { features, members, starts }: Layer, bags: Float64Array): void {
  const own = featureWeights(features.length);
  for (let at = 0; at < features.length; at++) own[at] = weightOf(weights, features[at]);
  for (let bag = 0; bag < starts.length - 1; bag++) bags[bag] += sumAt(own, members, starts[bag], starts[bag + 1]);
}

/** Every option's score by the layers alone. The next call overwrites it. */
export function scoreLayers(weights: Weights, { size, layers }: Query): Float64Array {
  const scores = optionScores(size).subarray(0, size).fill(0);
  for (const layer of layers) {
    const { bagOf, starts } = layer;
    if (layers.find((other) => other.bagOf === bagOf) !== layer) continue;
    const bags = bagScores(starts.length).fill(0, 0, starts.length);
    for (const other of layers) if (other.bagOf === bagOf) addBagScores(weights, other, bags);
    for (let option = 0; option < size; option++) scores[option] += bags[bagOf[option]];
  }
  return scores;
}

/** The options with the highest scores, best first; of equals, the earlier. */
export function bestOptions(scores: Float64Array, count: number): number[] {
  const best: number[] = [];
  let toBeat = Number.NaN;
  for (let option = 0; option < scores.length; option++) {
    if (scores[option] <= toBeat) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]] < scores[option]; at--) best[at] = best[at - 1];
    best[at] = option;
    if (best.length === count) toBeat = scores[best[count - 1]];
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
  const index = new FeatureIndex();
  const sums: number[] = [];
  for (const { features, weights } of rankers) {
    for (let at = 0; at < features.length; at++) {
      const number = index.add(features[at]);
      sums[number] = (sums[number] ?? 0) + weights[at];
    }
  }
  return { features: index.features, weights: sums.map((sum) => Math.round((1000 * sum) / rankers.length) / 1000) };
}
