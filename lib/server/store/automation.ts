import { range, sumBy } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import type { Cell } from "@/lib/scoring/score";
import { needsReview, type Output, stepAt, weighSteps } from "./doubts";

/** A review threshold is a whole percentage. */
const THRESHOLDS = range(101).map((percent) => percent / 100);

/** What one review threshold would have done with the documents of an evaluation. */
export type AutomationPoint = {
  threshold: number;
  values: number;
  /** Values that no one would have looked at, and how many of those are wrong. */
  automated: number;
  wrong: number;
  documents: number;
  /** Documents with nothing to review. */
  untouched: number;
};

/** For each step of a document: at how many of the thresholds it passes unreviewed, its values, and the wrong ones. */
export type StepMarks = [passes: number, values: number, wrong: number][];

export function stepMarksOf(schema: Schema, prediction: Output & { failure: string | null }, cells: Cell[]): StepMarks {
  // A document that gave no result is never automated.
  if (prediction.failure !== null) return [[0, 0, 0]];
  const steps = weighSteps(schema, prediction);
  const marks: StepMarks = steps.map((step) => [
    THRESHOLDS.findLastIndex((threshold) => !needsReview(step, threshold)) + 1,
    0,
    0,
  ]);
  for (const { actualAt, expectedAt, outcome } of cells) {
    const step = stepAt(steps, actualAt ?? expectedAt ?? "");
    if (!step) continue;
    const own = marks[steps.indexOf(step)];
    own[1]++;
    if (outcome !== "right") own[2]++;
  }
  return marks;
}

/** One point for each of `THRESHOLDS`. */
export function automationCurve(documents: { cells: number; steps: StepMarks }[]): AutomationPoint[] {
  // By how many thresholds they pass.
  const counts = range(THRESHOLDS.length + 1).map(() => ({ automated: 0, wrong: 0, untouched: 0 }));
  let values = 0;
  for (const { cells, steps } of documents) {
    values += cells;
    let fewest = THRESHOLDS.length;
    for (const { 0: passes, 1: automated, 2: wrong } of steps) {
      counts[passes].automated += automated;
      counts[passes].wrong += wrong;
      fewest = Math.min(fewest, passes);
    }
    counts[fewest].untouched++;
  }
  return THRESHOLDS.map((threshold, index) => {
    const passing = (name: keyof (typeof counts)[number]) => sumBy(counts.slice(index + 1), (count) => count[name]);
    return {
      threshold,
      values,
      documents: documents.length,
      automated: passing("automated"),
      wrong: passing("wrong"),
      untouched: passing("untouched"),
    };
  });
}

export const pointAt = (curve: AutomationPoint[], threshold: number): AutomationPoint =>
  curve[Math.round(threshold * 100)];
