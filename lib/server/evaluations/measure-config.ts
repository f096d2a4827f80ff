import { chunk, groupBy, intersectionBy, isEqual, once } from "es-toolkit";
import { learnedHashes, withCalibration } from "@/lib/config/config";
import { printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { followValues } from "@/lib/labels/follow-values";
import { assignFolds } from "@/lib/optimizer/folds";
import {
  type LabelledDocument,
  type Measurement,
  measurePredictions,
  predictOn,
  predictOutOfFold,
} from "@/lib/optimizer/measure";
import { Validation } from "@/lib/optimizer/validation";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Prediction } from "@/lib/pipeline/prediction";
import type { Schema } from "@/lib/schema/schema";
import { targetsOf } from "@/lib/schema/targets";
import { db } from "@/lib/server/db";
import type { Config as ConfigRow } from "@/lib/server/generated/client";
import { costsMoney, loadFittedConfig, pipelineOf } from "@/lib/server/store/configs";
import { type Dataset, inFieldsOf, loadDatasets } from "@/lib/server/store/datasets";
import { FITTED_ON } from "@/lib/server/store/forgetting";
import { writeIfIntact } from "@/lib/server/store/intact";
import { saveFitted } from "@/lib/server/store/learned-files";
import type { Transaction } from "@/lib/server/store/projects";
import { saveEvaluation } from "@/lib/server/store/save-evaluation";
import { countTunedOn } from "@/lib/server/store/tuned-on-test";
import type { JsonObject } from "@/lib/values/json";

/** A document that the upload has nothing for counts as failed. Null if that is every document. */
async function measureUploads({ id: configId, statedCost }: ConfigRow, dataset: Dataset): Promise<Measurement | null> {
  const uploads = await db().uploadedPrediction.findMany({
    where: { configId },
    include: { document: { select: { pages: true } } },
  });
  // They were uploaded in the fields of the snapshot that they were first measured on.
  const first = await db().evaluation.findFirst({
    where: { configId },
    orderBy: { createdAt: "asc" },
    select: { snapshot: { select: { schema: true } } },
  });
  const schemas = { from: (first?.snapshot.schema ?? dataset.schema) as Schema, to: dataset.schema };
  const byDocument = new Map(uploads.map((upload) => [upload.documentId, upload]));
  const predictions = dataset.documents.map(({ id }) => {
    const upload = byDocument.get(dataset.documentIds.get(id) ?? "");
    const pages = upload?.document.pages ?? 0;
    return {
      ...followValues<never>(schemas, { values: (upload?.values ?? {}) as JsonObject, details: {} }),
      pages,
      milliseconds: 0,
      cost: statedCost === null ? null : statedCost * pages,
      failure: upload ? null : "The upload had no prediction for this document.",
    };
  });
  return predictions.some(({ failure }) => failure === null) ? measurePredictions({ ...dataset, predictions }) : null;
}

async function refuseLeak(config: ConfigRow, fittedOn: string, test: Dataset): Promise<void> {
  const hasLearned = config.forgotten > 0 || learnedHashes(pipelineOf(config)).length > 0;
  if ((config.author === "person" && !hasLearned) || fittedOn === test.snapshotId) return;
  const seen = await countTunedOn(test.snapshotId, [fittedOn]);
  if (seen === 0) return;
  throw new DocTuneError(
    "conflict",
    `It learned from ${formatCount(seen, "document")} of this snapshot's test set, so it cannot be tested there. Start a new run, or edit a copy, to learn afresh.`,
  );
}

/** A config's predictions for one split, which can be made a part at a time. */
export type Predicting = {
  measure: "eval" | "test";
  dataset: Dataset;
  /** The documents in their order, in parts that share no work. */
  parts: LabelledDocument[][];
  predict(documents: LabelledDocument[]): Promise<Prediction[]>;
};

/** Enough to keep a worker's threads, or a model's line, busy. */
const TEST_PART = 8;

/**
 * Tuning documents are predicted out of fold, a fold being a part. The config works in its own fields, and its
 * predictions are put into the snapshot's, so that a renamed field is scored as the same field.
 */
export function predicting(
  row: ConfigRow,
  measure: "eval" | "test",
  dataset: Dataset,
  environment: Environment,
): Predicting {
  const config = pipelineOf(row);
  const { schema } = dataset;
  const inSnapshotFields = (predictions: Prediction[]) =>
    predictions.map((each) => ({ ...each, ...followValues({ from: config.schema, to: schema }, each) }));
  if (measure === "test") {
    const load = once(() => loadFittedConfig(row.projectId, row.id));
    async function predict(some: LabelledDocument[]) {
      const documents = inFieldsOf(config, { schema, documents: some });
      return inSnapshotFields(await predictOn({ schema, documents, fitted: await load(), environment }));
    }
    return { measure, dataset, parts: chunk(dataset.documents, TEST_PART), predict };
  }
  const folded = assignFolds(dataset.documents, 1);
  const documents = inFieldsOf(config, { schema, documents: folded });
  async function predict(some: LabelledDocument[]) {
    const only = intersectionBy(documents, some, ({ id }) => id);
    return inSnapshotFields(await predictOutOfFold({ schema, documents, config, environment, only }));
  }
  return { measure, dataset, parts: Object.values(groupBy(folded, ({ fold }) => fold)), predict };
}

const pathsOf = (schema: Schema) => targetsOf(schema).map(({ path }) => path);

/** A paid config's evaluations in which a document failed, as it may not another time. A run's log stays as it is. */
async function worthRepeating(config: ConfigRow, snapshotId: string) {
  if (!costsMoney(config)) return [];
  return db().evaluation.findMany({
    where: {
      configId: config.id,
      snapshotId,
      predictions: { some: { failure: { not: null } } },
      OR: [{ measure: "test" }, { measure: "eval", config: { iterations: { none: {} } } }],
    },
    select: { id: true, measure: true, createdAt: true },
  });
}

/**
 * Measures a stored config on a snapshot, as far as that has not been done or is worth repeating. A person's config is
 * fitted at its first measurement, and the hashes of what it learned are written into it.
 */
export async function measureConfig(options: {
  configId: string;
  snapshotId: string;
  environment: Environment;
  /** Gives the predictions of all the parts. By default they are all made here. */
  predictAll?: (work: Predicting) => Promise<Prediction[]>;
}): Promise<void> {
  const { configId, snapshotId, environment, predictAll = (work) => work.predict(work.parts.flat()) } = options;
  const config = await db().config.findUniqueOrThrow({ where: { id: configId }, include: { evaluations: FITTED_ON } });
  const datasets = await loadDatasets(snapshotId);
  const hasTest = datasets.test.documents.length > 0;
  const isDone =
    (await db().evaluation.count({ where: { configId, snapshotId, measure: hasTest ? "test" : "eval" } })) > 0;
  const repeats = await worthRepeating(config, snapshotId);
  if (isDone && repeats.length === 0) return;
  const toReplace = (measure: "eval" | "test") => repeats.find((evaluation) => evaluation.measure === measure);

  const saving = (measure: "eval" | "test", measurement: Measurement) => async (transaction: Transaction) => {
    const old = toReplace(measure);
    if (old) await transaction.evaluation.deleteMany({ where: { id: old.id } });
    // The order of a config's evaluations says which snapshot it was fitted on.
    const createdAt = old?.createdAt;
    await saveEvaluation(transaction, { configId, measure, dataset: datasets[measure], measurement, createdAt });
  };
  async function measured(measure: "eval" | "test"): Promise<Measurement> {
    const work = predicting(config, measure, datasets[measure], environment);
    return measurePredictions({ ...work.dataset, documents: work.parts.flat(), predictions: await predictAll(work) });
  }

  if (config.yaml === null) {
    for (const measure of ["eval", "test"] as const) {
      const measurement = await measureUploads(config, datasets[measure]);
      if (measurement) await writeIfIntact(datasets[measure], saving(measure, measurement));
      else if (measure === (hasTest ? "test" : "eval"))
        throw new DocTuneError(
          "invalid",
          "The upload has no prediction for any of the documents that it would be compared on.",
        );
    }
    return;
  }

  const fittedOn = config.evaluations.at(0)?.snapshotId;
  if (!fittedOn || !hasTest || toReplace("eval")) {
    const from = datasets.eval;
    if (from.documents.length < 2)
      throw new DocTuneError("invalid", "Label at least two documents of the tuning set first.");
    const pipeline = pipelineOf(config);
    const outOfFold = await measured("eval");
    const validation = new Validation({
      ...from,
      documents: assignFolds(from.documents, 1),
      environment,
      start: pipeline,
    });
    const byLayout = isEqual(pathsOf(pipeline.schema), pathsOf(from.schema));
    // A config that was fitted without a calibration runs without one, and is measured so.
    const { calibration, measurement } =
      fittedOn && !pipeline.learned.calibration
        ? { calibration: undefined, measurement: outOfFold }
        : await validation.validate(pipeline, outOfFold, { byLayout });
    const save = saving("eval", measurement);
    if (fittedOn) await writeIfIntact(from, save);
    else {
      const fitted = await fitConfig({ config: pipeline, documents: inFieldsOf(pipeline, from), environment });
      await saveFitted({ projectId: config.projectId, fitted, from }, async (transaction) => {
        const data = { yaml: printConfig(withCalibration(fitted.config, calibration)) };
        await transaction.config.updateMany({ where: { id: configId, evaluations: { none: {} } }, data });
        await save(transaction);
      });
    }
  }
  if (!hasTest || (isDone && !toReplace("test"))) return;
  if (fittedOn) await refuseLeak(config, fittedOn, datasets.test);
  await writeIfIntact(datasets.test, saving("test", await measured("test")));
}
