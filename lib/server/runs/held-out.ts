import { isEqual } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { readingFor } from "@/lib/config/extract-settings";
import { isPaid } from "@/lib/config/models-named";
import { type Measurement, measureOn } from "@/lib/optimizer/measure";
import type { Environment } from "@/lib/pipeline/environment";
import { isFault } from "@/lib/providers/model-error";
import { targetsOf } from "@/lib/schema/targets";
import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { loadFittedConfig, pipelineOf } from "@/lib/server/store/configs";
import type { Dataset } from "@/lib/server/store/datasets";
import { writeIfIntact } from "@/lib/server/store/intact";
import { type StoredRun, updateRun } from "@/lib/server/store/runs";
import { saveEvaluation } from "@/lib/server/store/save-evaluation";

/** Stores a figure that people see and the optimizer never does. */
export function saveHeldOut(
  runId: string,
  evaluation: { configId: string; measure: "test" | "nested"; dataset: Dataset; measurement: Measurement },
) {
  return writeIfIntact(evaluation.dataset, async (transaction) => {
    await saveEvaluation(transaction, evaluation);
    await updateRun(runId, {}, transaction);
  });
}

const readingsOf = (config: Config) => [
  config.read,
  ...targetsOf(config.schema).map(({ path }) => readingFor(config, path)),
];

/** Whether an iteration reads documents in another way than the one that it edited, which may take OCR of every page. */
async function readsAnew(runId: string, parent: number | null, config: Config): Promise<boolean> {
  if (parent === null) return false;
  const edited = await db().iteration.findFirstOrThrow({ where: { runId, number: parent }, select: { config: true } });
  return !isEqual(readingsOf(config), readingsOf(pipelineOf(edited.config)));
}

/**
 * Returns a function that scores, on the test set, each of the run's configs that has no such score yet. It works from
 * the stored log and has an environment of its own, so the optimizer shares nothing with it. Configs that cost money
 * wait until it is given an environment that can `pay`: then the kept ones are scored, the winner first, while the
 * money lasts. A discarded config that would have the test set read again is not scored.
 */
export function testScorer(run: StoredRun, dataset: Dataset, report: (activity: string) => void, signal: AbortSignal) {
  const free = newEnvironment(signal);
  const documents = dataset.documents.map((each) => ({ ...each, file: { ...each.file, heldOut: true as const } }));
  return async (pay?: Environment): Promise<void> => {
    if (dataset.documents.length === 0) return;
    const unscored = await db().iteration.findMany({
      where: { runId: run.id, config: { evaluations: { none: { snapshotId: run.snapshotId, measure: "test" } } } },
      orderBy: { number: pay ? "desc" : "asc" },
      include: { config: true },
    });
    for (const { number, parent, kept, config } of unscored) {
      const environment = isPaid(pipelineOf(config)) ? kept && pay && { ...pay, compute: free.compute } : free;
      if (!environment || (!kept && (await readsAnew(run.id, parent, pipelineOf(config))))) continue;
      report(number === 0 ? "Reading the held-out test set" : `Scoring iteration ${number} on the held-out test set`);
      const fitted = await loadFittedConfig(run.projectId, config.id);
      const measurement = await measureOn({ ...dataset, documents, fitted, environment }).catch((error) =>
        isFault(error, "spend-limit") ? undefined : Promise.reject(error),
      );
      if (measurement) await saveHeldOut(run.id, { configId: config.id, measure: "test", dataset, measurement });
    }
  };
}
