import { range } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { db } from "@/lib/server/db";
import { type StoredEvaluation, scoredPredictions } from "@/lib/server/evaluations/stored-evaluation";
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

async function measure(evaluation: StoredEvaluation): Promise<AutomationPoint[]> {
  const [scored, predictions] = await Promise.all([
    scoredPredictions(evaluation),
    db().prediction.findMany({ where: { evaluationId: evaluation.id }, select: { documentId: true, details: true } }),
  ]);
  const detailsOf = new Map(predictions.map(({ documentId, details }) => [documentId, details as Output["details"]]));
  const curve = THRESHOLDS.map((threshold) => ({
    threshold,
    values: 0,
    automated: 0,
    wrong: 0,
    documents: 0,
    untouched: 0,
  }));

  for (const { documentId, values, cells, failure } of scored) {
    // A document that gave no result is never automated.
    const steps = failure ? [] : weighSteps(evaluation.schema, { values, details: detailsOf.get(documentId) ?? {} });
    const cellSteps = cells.map((cell) => stepAt(steps, cell.actualAt ?? cell.expectedAt ?? ""));
    for (const point of curve) {
      point.documents++;
      point.values += cells.length;
      if (!failure && !steps.some((step) => needsReview(step, point.threshold))) point.untouched++;
      for (const [index, step] of cellSteps.entries()) {
        if (!step || needsReview(step, point.threshold)) continue;
        point.automated++;
        if (cells[index].outcome !== "right") point.wrong++;
      }
    }
  }
  return curve;
}

const recent = new LRUCache<string, AutomationPoint[], StoredEvaluation>({
  max: 200,
  fetchMethod: (_key, _stale, { context }) => measure(context),
  ignoreFetchAbort: true,
});

/** One point for each of `THRESHOLDS`. */
export const automationCurve = (evaluation: StoredEvaluation): Promise<AutomationPoint[]> =>
  recent.forceFetch(`${evaluation.id} ${evaluation.snapshot.deletedDocuments}`, { context: evaluation });

export const pointAt = (curve: AutomationPoint[], threshold: number): AutomationPoint =>
  curve[Math.round(threshold * 100)];
