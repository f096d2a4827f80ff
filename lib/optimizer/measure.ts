import { sumBy, uniq } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import type { Environment, Labelled } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import type { Prediction } from "@/lib/pipeline/prediction";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { questionsIn } from "@/lib/schema/questions";
import type { Schema } from "@/lib/schema/schema";
import type { ScoredDocument, Summary } from "@/lib/scoring/score";
import { scoreDocument } from "@/lib/scoring/score-document";
import { summarize } from "@/lib/scoring/summarize";
import { checkAnswered } from "./unanswered";

export type LabelledDocument = Labelled & { id: string; segment: string | null };
export type FoldedDocument = LabelledDocument & { fold: number };

export type Result = ScoredDocument & { prediction: Prediction };

export type Measurement = {
  /** In the order of the documents given. */
  results: Result[];
  summary: Summary;
  /** Null when a price is unknown. */
  costPerPage: number | null;
  millisecondsPerPage: number;
};

/** `schema` is the snapshot's, with its scoring rules, never the config's own. */
type Dataset<Document> = { schema: Schema; documents: Document[] };

/** `predictions` are in the order of `documents`. Throws if most of them got no answer: see `checkAnswered`. */
export function measurePredictions(options: Dataset<LabelledDocument> & { predictions: Prediction[] }): Measurement {
  const { schema, documents, predictions } = options;
  checkAnswered(predictions);
  const results = documents.map(({ id, segment, truth }, index) => {
    const prediction = predictions[index];
    const values = prediction.failure === null ? prediction.values : null;
    return { id, segment, prediction, ...scoreDocument({ schema, truth, values }) };
  });
  const pages = sumBy(predictions, (prediction) => prediction.pages) || 1;
  const isPriced = predictions.every(({ cost }) => cost !== null);
  return {
    results,
    summary: summarize(results),
    costPerPage: isPriced ? sumBy(predictions, ({ cost }) => cost ?? 0) / pages : null,
    millisecondsPerPage: sumBy(predictions, ({ milliseconds }) => milliseconds) / pages,
  };
}

/** Of a document's labels, the pipeline is given the questions and nothing else. */
const predict = (fitted: FittedConfig, { file, truth }: Labelled, environment: Environment) =>
  runPipeline({ fitted, file, environment, questions: questionsIn(fitted.config.schema.fields, truth) });

/** Waits for every document before it throws, so that no paid call is still in flight when a run stops. */
async function allFinished(predictions: Promise<Prediction>[]): Promise<Prediction[]> {
  await Promise.allSettled(predictions);
  return Promise.all(predictions);
}

type Fitted = Dataset<LabelledDocument> & { fitted: FittedConfig; environment: Environment };

export const predictOn = ({ fitted, documents, environment }: Fitted): Promise<Prediction[]> =>
  allFinished(documents.map((document) => predict(fitted, document, environment)));

/** Measures a config on documents that it did not learn from. */
export const measureOn = async (options: Fitted): Promise<Measurement> =>
  measurePredictions({ ...options, predictions: await predictOn(options) });

/** `only` narrows what is predicted. */
type Folded = Dataset<FoldedDocument> & { environment: Environment; only?: FoldedDocument[] };

/** Predicts each fold with whatever `fitWithout` makes of the other folds. */
export function predictByFold(
  options: Folded & { fitWithout: (others: FoldedDocument[]) => Promise<FittedConfig> },
): Promise<Prediction[]> {
  const { documents, environment, only = documents, fitWithout } = options;
  const folds = uniq(only.map(({ fold }) => fold));
  const fits = folds.map((fold) => fitWithout(documents.filter((document) => document.fold !== fold)));
  return allFinished(
    only.map(async (document) => predict(await fits[folds.indexOf(document.fold)], document, environment)),
  );
}

/** Runs a config on the documents that it learns from: it is fitted anew for each fold, without that fold. */
export function predictOutOfFold(options: Folded & { config: Config }): Promise<Prediction[]> {
  const { config, environment, documents: examplesFrom } = options;
  return predictByFold({
    ...options,
    fitWithout: (documents) => fitConfig({ config, documents, examplesFrom, environment }),
  });
}

export async function measureOutOfFold(options: Folded & { config: Config }): Promise<Measurement> {
  const { schema, documents, only = documents } = options;
  return measurePredictions({ schema, documents: only, predictions: await predictOutOfFold(options) });
}
