import { clamp, mapValues } from "es-toolkit";
import { type Calibration, ERROR_BOUNDS, type Line } from "@/lib/config/review-settings";
import type { Evidence } from "@/lib/documents/page";
import type { Fields } from "@/lib/pipeline/prediction";
import { childPath, itemPath } from "@/lib/schema/targets";
import { type Json, nameInPointer, valueAt } from "@/lib/values/json";

/** A few dozen documents can tell no difference between confidences beyond these. */
const SUREST = 0.999;

export function logOdds(confidence: number): number {
  const chance = clamp(confidence, 1 - SUREST, SUREST);
  return Math.log(chance / (1 - chance));
}

export const chanceOf = (odds: number): number => 1 / (1 + Math.exp(-odds));

export const alongLine = ({ slope, shift }: Line, confidence: number): number =>
  chanceOf(slope * logOdds(confidence) + shift);

/** The path that a pointer's value is calibrated under: that of /items/3/amount is items[].amount. */
export function pathAt(values: Json, pointer: string): string {
  let [path, value]: [string, Json | undefined] = ["", values];
  for (const name of pointer.split("/").slice(1).map(nameInPointer)) {
    path = Array.isArray(value) ? itemPath(path) : childPath(path, name);
    value = Array.isArray(value) ? value[Number(name)] : valueAt(value, [name]);
  }
  return path;
}

/** Gives each value the confidence that its like earned on the tuning set, and the least bound that lets it pass. */
export function calibrated<Output extends Fields>(output: Output, calibration: Calibration | undefined): Output {
  if (!calibration) return output;
  const details = mapValues(output.details, (evidence, pointer): Evidence => {
    const field = calibration[pathAt(output.values, pointer)];
    const line = field?.lines?.[evidence.by];
    if (!line || evidence.flags?.length) return evidence;
    const confidence = alongLine(line, evidence.confidence);
    const risk = ERROR_BOUNDS.find((bound) => confidence >= (field.thresholds[bound] ?? Infinity)) ?? 1;
    return { ...evidence, confidence, rawConfidence: evidence.confidence, risk };
  });
  return { ...output, details };
}

/** The output as it was before it was calibrated. */
export const uncalibrated = <Output extends Fields>(output: Output): Output => ({
  ...output,
  details: mapValues(output.details, ({ rawConfidence, risk: _, ...evidence }) => ({
    ...evidence,
    confidence: rawConfidence ?? evidence.confidence,
  })),
});
