import { sumBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { followValues } from "@/lib/labels/follow-values";
import { type Measurement, measureOn, measurePredictions } from "@/lib/optimizer/measure";
import { type Automation, automationUnder, reviewMarksOf } from "@/lib/pipeline/review/automation";
import { misreadUnder } from "@/lib/scoring/is-misread";
import { db } from "@/lib/server/db";
import type { Challenge } from "@/lib/server/generated/client";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { accountOf } from "@/lib/server/runs/allowances";
import { localFile } from "@/lib/server/storage";
import { loadFittedConfig, pipelineOf, storedConfig } from "@/lib/server/store/configs";
import { outputOf } from "@/lib/server/store/results";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import type { JsonObject } from "@/lib/values/json";

/** What a config does with the reviewed documents that were held back. `errors` counts every wrong value. */
type Figures = Automation & { errors: number };
export type Comparison = { live: Figures; challenger: Figures };

/** It gets fewer values wrong, or as many and asks for less review. */
export const isBetter = ({ live, challenger }: Comparison): boolean =>
  challenger.errors < live.errors || (challenger.errors === live.errors && challenger.automated > live.automated);

/**
 * Holds both configs against the final results of documents that neither learned from. A value that no one checked is the
 * live config's own there, so any doubt is in its favour.
 */
export async function compareOnReviewed(
  challenge: Challenge,
  runId: string,
  challengerId: string,
): Promise<Comparison> {
  const { projectId, liveId, heldBack, spendLimit } = challenge;
  const jobs = await db().job.findMany({ where: { projectId, id: { in: heldBack }, review: "reviewed" } });
  if (jobs.length === 0) throw new DocTuneError("conflict", "The documents to compare on have been deleted.");
  const fitted = await loadFittedConfig(projectId, challengerId);
  const { schema } = fitted.config;
  const fields = { from: pipelineOf(await storedConfig(projectId, liveId)).schema, to: schema };
  const documents = await Promise.all(
    jobs.map(async ({ id, hash, corrected, values }) => ({
      id,
      segment: null,
      file: await localFile(hash ?? ""),
      truth: followValues(fields, { values: (corrected ?? values) as JsonObject, details: {} }).values,
    })),
  );
  const asProcessed = jobs.map((job) => ({
    ...followValues(fields, outputOf(job)),
    pages: job.pages,
    cost: job.cost,
    milliseconds: 0,
    failure: null,
  }));
  const environment = await environmentFor({
    projectId,
    account: accountOf(runId),
    purpose: "test",
    limit: spendLimit,
  });

  const rule = await reviewRuleOf(projectId);
  function figuresOf({ results }: Measurement): Figures {
    const marked = results.map(({ cells, prediction }) => ({
      cells: cells.length,
      review: reviewMarksOf(schema, prediction, cells),
    }));
    const errors = sumBy(results, ({ cells }) => cells.filter(misreadUnder(schema)).length);
    return { ...automationUnder(rule, marked), errors };
  }
  return {
    live: figuresOf(measurePredictions({ schema, documents, predictions: asProcessed })),
    challenger: figuresOf(await measureOn({ schema, documents, fitted, environment })),
  };
}
