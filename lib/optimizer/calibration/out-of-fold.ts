import { memoize } from "es-toolkit";
import type { Calibration } from "@/lib/config/review-settings";
import type { FoldedDocument, Result } from "@/lib/optimizer/measure";
import { calibrated } from "@/lib/pipeline/review/calibrate";
import type { Schema } from "@/lib/schema/schema";
import { fitCalibration } from "./fit-calibration";
import { samplesOf } from "./samples";

/**
 * Calibrates on a config's results out of fold, and on those of some of the same documents with their layouts
 * `leftOut`. The results come back with the confidences that the other folds give, so that none vouches for itself.
 */
export function calibrateOutOfFold(
  { schema, documents }: { schema: Schema; documents: FoldedDocument[] },
  results: Result[],
  leftOut: Result[] = [],
): { calibration: Calibration; results: Result[] } {
  const foldOf = new Map(documents.map(({ id, fold }) => [id, fold]));
  const twice = new Set(leftOut.map(({ id }) => id));
  const samples = [...results, ...leftOut].flatMap((result) =>
    samplesOf(schema, result).map((sample) => ({
      ...sample,
      fold: foldOf.get(result.id),
      // A document that was read both ways counts once.
      weight: sample.weight / (twice.has(result.id) ? 2 : 1),
    })),
  );
  const without = memoize((fold: number | undefined) => fitCalibration(samples.filter((each) => each.fold !== fold)));
  return {
    calibration: fitCalibration(samples),
    results: results.map((result) => ({
      ...result,
      prediction: calibrated(result.prediction, without(foldOf.get(result.id))),
    })),
  };
}
