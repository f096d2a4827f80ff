import { round, sortBy, sumBy } from "es-toolkit";
import { ERROR_BOUNDS } from "@/lib/config/review-settings";
import type { Bin } from "./fit-lines";

/** A bin with its calibrated confidence. `raw` is what its reader claimed. */
export type Rated = Bin & { raw: number };

/** Sure values make room within a bound for less sure ones, but for none that is this many times as often wrong. */
const MOST_TIMES_THE_BOUND = 3;
/** A reader claims to be sure from this raw confidence on. */
const SURE = 0.9;
/** A field's record takes in at least so many of its sure values, so that an error among them cannot be cut away. */
const FEWEST_ON_RECORD = 15;
/** The record of all fields together counts as so many values of each. */
const SHARED_VALUES = 5;

const weightOf = (bins: Bin[]) => sumBy(bins, ({ weight }) => weight);
const wrongIn = (bins: Bin[]) => sumBy(bins, ({ weight, right }) => weight - right);

/** The lowest confidence down to which a field's errors stay within the bound. Its bins come surest first. */
function thresholdFor(bins: Rated[], bound: number, floor: number, sharedRate: number): number | undefined {
  // The bound is on all fields together, so where they keep to it, no single one has to.
  if (sharedRate <= bound) return round(floor, 4);
  let [weight, wrong] = [0, 0];
  let threshold: number | undefined;
  for (const [index, bin] of bins.entries()) {
    if (bin.confidence < floor && bin.raw < SURE) break;
    weight += bin.weight;
    wrong += bin.weight - bin.right;
    const next = bins.at(index + 1);
    if (next && next.raw >= SURE && weight < FEWEST_ON_RECORD) continue;
    if (wrong + SHARED_VALUES * sharedRate > bound * (weight + SHARED_VALUES)) continue;
    // A new value may fall between this bin and the next.
    const between = Math.max(1 - bound, (bin.confidence + (next?.confidence ?? 0)) / 2);
    threshold = Math.max(floor, Math.min(bin.confidence, between));
  }
  return threshold && Math.floor(threshold * 1e4 + 1e-6) / 1e4;
}

/**
 * Thresholds go by the errors that were made, and not by confidence alone: a field whose labels are mistyped or disputed is
 * wrong where its reader is surest. Gives one field's thresholds, by bound. Under a bound that has none, it is always reviewed.
 */
export function fitThresholds(all: Rated[]): (own: Rated[]) => Record<string, number> {
  const bounds = ERROR_BOUNDS.map((bound) => {
    const floor = Math.max(0.5, 1 - MOST_TIMES_THE_BOUND * bound);
    const shared = all.filter(({ confidence, raw }) => confidence >= floor || raw >= SURE);
    // Laplace's rule, so that little evidence automates little.
    return { bound, floor, sharedRate: (wrongIn(shared) + 1) / (weightOf(shared) + 2) };
  });
  return (own) => {
    const bins = sortBy(own, [({ confidence }) => -confidence]);
    const thresholds = bounds.map(({ bound, floor, sharedRate }) => [
      bound,
      thresholdFor(bins, bound, floor, sharedRate),
    ]);
    return Object.fromEntries(thresholds.filter(([, threshold]) => threshold !== undefined));
  };
}
