import { learnedHashes } from "@/lib/config/config";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { assignFolds } from "@/lib/optimizer/folds";
import { type Measurement, measureOn, measureOutOfFold, measurePredictions } from "@/lib/optimizer/measure";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { withNumbering } from "@/lib/server/configs/numbering";
import { loadFittedConfig, pipelineOf, storeLearnedFiles } from "@/lib/server/configs/stored-config";
import { db } from "@/lib/server/db";
import { holdFiles } from "@/lib/server/documents/remove-unused-files";
import type { Config as ConfigRow } from "@/lib/server/generated/client";
import type { JsonObject } from "@/lib/values/json";
import { saveEvaluation } from "./save-evaluation";
import { loadYardsticks, type Yardstick } from "./yardstick";

/** A document that the upload has nothing for counts as failed. Null if that is every document. */
async function measureUploads(
  { id: configId, statedCost }: ConfigRow,
  yardstick: Yardstick,
): Promise<Measurement | null> {
  const uploads = await db().uploadedPrediction.findMany({
    where: { configId },
    include: { document: { select: { pages: true } } },
  });
  const byDocument = new Map(uploads.map((upload) => [upload.documentId, upload]));
  const predictions = yardstick.documents.map(({ id }) => {
    const upload = byDocument.get(yardstick.documentIds.get(id) ?? "");
    const pages = upload?.document.pages ?? 0;
    return {
      ...{ values: (upload?.values ?? {}) as JsonObject, details: {}, pages, milliseconds: 0 },
      cost: statedCost === null ? null : statedCost * pages,
      failure: upload ? null : "The upload had no prediction for this document.",
    };
  });
  return predictions.some(({ failure }) => failure === null) ? measurePredictions({ ...yardstick, predictions }) : null;
}

/** A config was fitted, and chosen, on the first snapshot whose tuning set it was measured on. */
async function refuseLeak(config: ConfigRow, fittedOn: string, test: Yardstick): Promise<void> {
  if (config.author === "person" && learnedHashes(pipelineOf(config)).length === 0) return;
  const hash = { in: test.documents.map(({ file }) => file.hash) };
  const seen = await db().snapshotDocument.count({
    where: { snapshotId: fittedOn, split: "eval", document: { hash } },
  });
  if (seen > 0 && fittedOn !== test.snapshotId) {
    throw new DocTuneError(
      "conflict",
      `It learned from ${formatCount(seen, "document")} of this snapshot's test set, so it cannot be tested there. Start a new run, or edit a copy, to learn afresh.`,
    );
  }
}

/**
 * Measures a stored config on a snapshot, as far as that has not been done. A person's config is fitted at its first
 * measurement, and the hashes of what it learned are written into it; nothing changes it after that.
 */
export async function measureConfig(options: {
  configId: string;
  snapshotId: string;
  environment: Environment;
}): Promise<void> {
  const { configId, snapshotId, environment } = options;
  const config = await db().config.findUniqueOrThrow({
    where: { id: configId },
    include: { evaluations: { orderBy: { createdAt: "asc" }, select: { snapshotId: true, measure: true } } },
  });
  const has = (measure: string) =>
    config.evaluations.some((each) => each.snapshotId === snapshotId && each.measure === measure);
  const yardsticks = await loadYardsticks(snapshotId);
  const hasTest = yardsticks.test.documents.length > 0;
  if (has(hasTest ? "test" : "eval")) return;

  const save = (measure: "eval" | "test", measurement: Measurement, yaml?: string) =>
    withNumbering(config.projectId, async (transaction) => {
      if (yaml) {
        await holdFiles(transaction, learnedHashes(parseConfig(yaml)));
        await transaction.config.updateMany({ where: { id: configId, evaluations: { none: {} } }, data: { yaml } });
      }
      await saveEvaluation(transaction, { configId, measure, yardstick: yardsticks[measure], measurement });
    });

  if (config.yaml === null) {
    for (const measure of ["eval", "test"] as const) {
      const measurement = await measureUploads(config, yardsticks[measure]);
      if (measurement) await save(measure, measurement);
      else if (measure === (hasTest ? "test" : "eval"))
        throw new DocTuneError(
          "invalid",
          "The upload has no prediction for any of the documents that it would be compared on.",
        );
    }
    return;
  }

  const fittedOn = config.evaluations.find(({ measure }) => measure === "eval")?.snapshotId;
  if (!fittedOn || !hasTest) {
    const setting = { ...yardsticks.eval, config: pipelineOf(config), environment };
    if (setting.documents.length < 2)
      throw new DocTuneError("invalid", "Label at least two documents of the tuning set first.");
    const fitted = fittedOn ? undefined : await fitConfig(setting);
    if (fitted) await storeLearnedFiles(fitted);
    const measurement = await measureOutOfFold({ ...setting, documents: assignFolds(setting.documents, 1) });
    await save("eval", measurement, fitted && printConfig(fitted.config));
  }
  if (!hasTest) return;
  if (fittedOn) await refuseLeak(config, fittedOn, yardsticks.test);
  await save(
    "test",
    await measureOn({ ...yardsticks.test, fitted: await loadFittedConfig(config.projectId, configId), environment }),
  );
}
