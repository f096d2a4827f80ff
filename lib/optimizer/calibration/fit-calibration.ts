import { groupBy, mapValues, sortBy, sumBy } from "es-toolkit";
import { type Calibration, ERROR_BOUNDS } from "@/lib/config/review-settings";
import { alongLine, logOdds } from "@/lib/pipeline/review/calibrate";
import { type Bin, fitLines } from "./fit-lines";
import type { Sample } from "./samples";

/** Sure values make room within a bound for less sure ones, but for none that is this many times as often wrong. */
const MOST_TIMES_THE_BOUND = 5;
const BINS_A_LOG_ODD = 10;

/** So that fitting takes no longer for thousands of documents than for dozens. */
function binned(samples: Sample[]): Bin[] {
  const bins = groupBy(
    samples,
    ({ path, confidence }) => `${Math.round(logOdds(confidence) * BINS_A_LOG_ODD)} ${path}`,
  );
  return Object.values(bins).map((alike) => ({
    path: alike[0].path,
    confidence: alike.reduce((lowest, { confidence }) => Math.min(lowest, confidence), 1),
    weight: sumBy(alike, ({ weight }) => weight),
    right: sumBy(alike, ({ weight, isWrong }) => (isWrong ? 0 : weight)),
  }));
}

/** The lowest confidence at which the values that pass are, by their confidences, wrong within the bound. */
function thresholdFor(values: Pick<Bin, "confidence" | "weight">[], bound: number): number {
  let [threshold, room] = [1 - bound, 0];
  for (const { confidence, weight } of sortBy(values, [({ confidence }) => -confidence])) {
    room += weight * (bound - (1 - confidence));
    if (room < 0 || 1 - confidence > Math.min(MOST_TIMES_THE_BOUND * bound, 0.5)) break;
    threshold = Math.min(threshold, confidence);
  }
  return Math.floor(threshold * 1e4 + 1e-6) / 1e4;
}

/** Evidence is pooled only among confidences that mean the same: of one sort, and from one source. */
function fitAlike(samples: Sample[]): Calibration {
  const sources = Object.entries(groupBy(samples, ({ by }) => by)).map(([by, own]) => {
    const bins = binned(own);
    return { by, bins: groupBy(bins, ({ path }) => path), lineOf: fitLines(bins) };
  });
  return mapValues(
    groupBy(samples, ({ path }) => path),
    (_, path) => {
      const values = sources.flatMap(({ bins, lineOf }) =>
        (Object.hasOwn(bins, path) ? bins[path] : []).map(({ confidence, weight }) => ({
          confidence: alongLine(lineOf(path), confidence),
          weight,
        })),
      );
      return {
        lines: Object.fromEntries(sources.map(({ by, lineOf }) => [by, lineOf(path)])),
        thresholds: Object.fromEntries(ERROR_BOUNDS.map((bound) => [bound, thresholdFor(values, bound)])),
      };
    },
  );
}

export const fitCalibration = (samples: Sample[]): Calibration =>
  Object.assign({}, ...Object.values(groupBy(samples, ({ sort }) => sort)).map(fitAlike));
