import { meanBy } from "es-toolkit";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import type { DocumentFile } from "@/lib/documents/page";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import type { Label } from "@/lib/labels/label";
import { withoutGuesses } from "@/lib/labels/without-guesses";
import type { Environment, Labelled } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Prediction } from "@/lib/pipeline/prediction";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import type { Schema } from "@/lib/schema/schema";

type Draft = { draft: Label; confidence: number | null; failure: string | null };
export type Drafter = (file: DocumentFile) => Promise<Draft>;

function draftOf(schema: Schema, { values, details, failure }: Prediction): Draft {
  const evidence = Object.values(details);
  return {
    failure,
    draft: withoutGuesses(schema, labelFromPrediction(schema, { values, details })),
    confidence: evidence.length > 0 ? meanBy(evidence, ({ confidence }) => confidence) : null,
  };
}

const FEW_SHOT_EXAMPLES = 2;

function stageOf(model: string | undefined, documents: Labelled[]) {
  if (!model) return { method: "learned" };
  const examples = { documents: documents.slice(0, FEW_SHOT_EXAMPLES).map(({ file }) => file.hash) };
  return { method: "model", model: { name: model, examples } };
}

/**
 * Learns to draft from these documents; with none, it drafts from the names of the fields. A model is shown the first
 * of them as examples.
 */
export async function trainDrafter(
  schema: Schema,
  documents: Labelled[],
  environment: Environment,
  model?: string,
): Promise<Drafter> {
  const stage = stageOf(model, documents);
  // The reviewer shows the words of every page, so they are read in any case.
  const read = { everyPage: true };
  const config = patchConfig(startingConfig(schema), { read, split: stage, classify: stage, extract: stage });
  const fitted = await fitConfig({ config, documents, environment });
  return async (file) => draftOf(schema, await runPipeline({ fitted, file, environment, questions: {} }));
}
