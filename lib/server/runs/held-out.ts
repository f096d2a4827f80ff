import { type Measurement, measureOn } from "@/lib/optimizer/measure";
import { loadFittedConfig } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { saveEvaluation } from "@/lib/server/evaluations/save-evaluation";
import type { Yardstick } from "@/lib/server/evaluations/yardstick";
import { newEnvironment } from "./environment";
import { type StoredRun, updateRun } from "./stored-run";

/** Stores a figure that people see and the optimizer never does. */
export function saveHeldOut(
  runId: string,
  evaluation: { configId: string; measure: "test" | "nested"; yardstick: Yardstick; measurement: Measurement },
) {
  return db().$transaction(
    async (transaction) => {
      await saveEvaluation(transaction, evaluation);
      await updateRun(runId, {}, transaction);
    },
    { timeout: 5 * 60_000, maxWait: 60_000 },
  );
}

/**
 * Returns a function that scores, on the test set, each of the run's configs that has no such score yet. It works from
 * the stored log and has an environment of its own, so the optimizer shares nothing with it. Where scoring costs
 * money, only kept configs are scored.
 */
export function testScorer(run: StoredRun, yardstick: Yardstick, report: (activity: string) => void) {
  const environment = newEnvironment();
  return async (): Promise<void> => {
    if (yardstick.documents.length === 0) return;
    const unscored = await db().iteration.findMany({
      where: {
        runId: run.id,
        config: { evaluations: { none: { snapshotId: run.snapshotId, measure: "test" } } },
        OR: [{ kept: true }, { config: { evaluations: { some: { measure: "eval", costPerPage: 0 } } } }],
      },
      orderBy: { number: "asc" },
    });
    for (const { number, configId } of unscored) {
      report(number === 0 ? "Reading the held-out test set" : `Scoring iteration ${number} on the held-out test set`);
      const fitted = await loadFittedConfig(run.projectId, configId);
      const measurement = await measureOn({ ...yardstick, fitted, environment });
      await saveHeldOut(run.id, { configId, measure: "test", yardstick, measurement });
    }
  };
}
