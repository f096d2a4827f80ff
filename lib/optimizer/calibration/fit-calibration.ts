import { groupBy, mapValues, sumBy } from "es-toolkit";
import type { Calibration } from "@/lib/config/review-settings";
import { alongLine, logOdds } from "@/lib/pipeline/review/calibrate";
import { type Bin, fitLines } from "./fit-lines";
import { fitThresholds } from "./fit-thresholds";
import type { Sample } from "./samples";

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

/** Evidence is pooled only among confidences that mean the same: of one sort, and from one source. */
function fitAlike(samples: Sample[]): Calibration {
  const sources = Object.entries(groupBy(samples, ({ by }) => by)).map(([by, own]) => {
    const bins = binned(own);
    return { by, bins, lineOf: fitLines(bins) };
  });
  const rated = sources.flatMap(({ bins, lineOf }) =>
    bins.map((bin) => ({ ...bin, raw: bin.confidence, confidence: alongLine(lineOf(bin.path), bin.confidence) })),
  );
  const thresholdsOf = fitThresholds(rated);
  return mapValues(
    groupBy(rated, ({ path }) => path),
    (own, path) => ({
      lines: Object.fromEntries(sources.map(({ by, lineOf }) => [by, lineOf(path)])),
      thresholds: thresholdsOf(own),
    }),
  );
}

export const fitCalibration = (samples: Sample[]): Calibration =>
  Object.assign({}, ...Object.values(groupBy(samples, ({ sort }) => sort)).map(fitAlike));
