import { isPaid } from "@/lib/config/models-named";
import type { ReadSettings } from "@/lib/config/read-settings";
import { FIRST_RULE } from "@/lib/config/review-settings";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { memoryBudget } from "@/lib/providers/budget";
import { hasQuestions, questionsIn } from "@/lib/schema/questions";
import type { JsonObject } from "@/lib/values/json";
import type { Compute } from "./compute";
import type { FittedConfig } from "./learned-file";
import { doubtsOf, withReview } from "./review/doubts";
import { runPipeline } from "./run-pipeline";

/** Most configs need no model, and start sooner without the providers and their list of prices. */
async function modelsWithin(spendLimit: number) {
  const { modelsFromEnvironment } = await import("@/lib/providers/from-environment");
  return modelsFromEnvironment({ budget: memoryBudget(spendLimit) });
}

/** Runs one config with no server, on the models that environment variables set up: for `doctune extract` and the library. */
export async function createExtractor(options: {
  fitted: FittedConfig;
  /** In place of the config's. */
  ocr?: ReadSettings["ocr"];
  spendLimit: number;
  compute: Compute;
  skillsFolder: string;
}) {
  const { fitted: given, ocr = given.config.read.ocr, spendLimit, compute, skillsFolder } = options;
  const config = { ...given.config, read: { ...given.config.read, ocr } };
  const { schema, review = FIRST_RULE } = config;
  const models = isPaid(config) ? await modelsWithin(spendLimit) : undefined;
  const environment = { compute, models, agent: { skillsFolder } };

  /** Any answers among the questions are passed over. */
  async function extract(file: DocumentFile, asked?: JsonObject) {
    const questions = hasQuestions(schema) ? questionsIn(schema.fields, asked ?? {}) : undefined;
    if (questions && Object.keys(questions).length === 0) {
      throw new DocTuneError("unreadable", "This config answers questions, and none came with the document.");
    }
    const prediction = await runPipeline({ fitted: { ...given, config }, file, environment, questions });
    const { values, pages, cost, failure } = prediction;
    if (failure !== null) throw new DocTuneError("unreadable", failure);
    const needsReview = doubtsOf(schema, prediction, review).length > 0;
    return { values, details: withReview(schema, prediction, review), needsReview, pages, cost };
  }
  return { models, extract };
}
