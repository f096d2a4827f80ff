import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { metered } from "@/lib/providers/metered";
import { totalCost } from "@/lib/providers/model";
import { ModelError } from "@/lib/providers/model-error";
import { hasQuestions } from "@/lib/schema/questions";
import { classify } from "./classify";
import type { StageRequest } from "./environment";
import { extract } from "./extract";
import { runOutside } from "./outside";
import { isDocumentsFault, type Prediction, type StageResult } from "./prediction";
import { costOfReading } from "./read-hosted";
import { readSections } from "./read-sections";

type Request = Omit<StageRequest, "part"> & { file: DocumentFile };

async function runStages({ fitted, file, environment, questions }: Request): Promise<StageResult> {
  const { outside } = fitted.config;
  const { task } = fitted.config.schema;
  if (!questions && hasQuestions(fitted.config.schema)) {
    const advice = "Use doctune extract, with each document's questions in a file beside it.";
    throw new DocTuneError("unreadable", `This config answers questions, and none came with the document. ${advice}`);
  }
  if (task === "extraction" && !outside) return extract({ fitted, part: { file }, environment, questions });

  const reading = await environment.compute.outline({ file, settings: fitted.config.read });
  const stage = outside
    ? runOutside({ fitted, part: { file }, environment }, outside)
    : task === "classification"
      ? classify({ fitted, part: { file }, environment })
      : readSections({ fitted, file, environment, pages: reading.pages });
  const result = await stage;
  return { ...result, pages: reading.pages, milliseconds: reading.milliseconds + result.milliseconds };
}

/** A fault of this one document comes back as `failure`. Only a fault that would hit every document throws. */
export async function runPipeline(request: Request): Promise<Prediction> {
  const { fitted, file, environment } = request;
  const meter = environment.models && metered(environment.models);
  let readingCost = 0;
  try {
    readingCost = await costOfReading(file, fitted.config.read, environment);
    const result = await runStages({ ...request, environment: { ...environment, models: meter?.models } });
    return { ...result, cost: totalCost([readingCost, result.cost]), failure: null };
  } catch (error) {
    if (!isDocumentsFault(error)) throw error;
    const failed = { values: {}, details: {}, pages: 0, cost: 0, milliseconds: 0, failure: error.message };
    if (!meter || !(error instanceof ModelError)) return failed;
    // What a model was paid for a document that failed still counts toward the config's cost.
    const { pages } = await environment.compute.inspect(file);
    return { ...failed, fault: error.fault, pages, cost: totalCost([readingCost, await meter.cost()]) };
  }
}
