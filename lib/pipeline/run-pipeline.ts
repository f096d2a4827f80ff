import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { metered } from "@/lib/providers/metered";
import { totalCost } from "@/lib/providers/model";
import { ModelError } from "@/lib/providers/model-error";
import { hasQuestions } from "@/lib/schema/questions";
import { hasOwnFields } from "@/lib/schema/tasks";
import { assemble } from "./assemble";
import type { StageRequest } from "./environment";
import { runOutside } from "./outside";
import { type Effort, isDocumentsFault, type Prediction, type StageResult, totalEffort } from "./prediction";
import { costOfReading } from "./read-hosted";
import { readsOnDemand } from "./reads-on-demand";
import { calibrated } from "./review/calibrate";
import type { Piece } from "./stage";
import { stagesOf } from "./stages";

type Request = Omit<StageRequest, "part"> & { file: DocumentFile };

async function runStages({ file, ...request }: Request): Promise<StageResult> {
  const { fitted, environment, questions } = request;
  const { outside, schema, read } = fitted.config;
  if (!questions && hasQuestions(schema)) {
    const advice = "Use doctune extract, with each document's questions in a file beside it.";
    throw new DocTuneError("unreadable", `This config answers questions, and none came with the document. ${advice}`);
  }
  // Extraction reads the document in the same job that finds its fields.
  const { pages, milliseconds } =
    hasOwnFields(schema) && !outside
      ? { pages: 0, milliseconds: 0 }
      : await environment.compute.outline({
          file,
          settings: read,
          ...(readsOnDemand(fitted.config) && { ocrOnly: {} }),
        });
  if (outside) {
    const result = await runOutside({ fitted, part: { file }, environment }, outside);
    return { ...result, pages, milliseconds: milliseconds + result.milliseconds };
  }

  const efforts: Effort[] = [{ cost: 0, milliseconds }];
  let pieces: Piece[] = [{ part: { file }, pageCount: pages }];
  for (const stage of stagesOf(schema)) {
    const results = await Promise.all(pieces.map((piece) => stage.run({ ...request, part: piece.part }, piece)));
    efforts.push(...results);
    pieces = results.flatMap((result) => result.pieces);
  }
  return { ...assemble(schema, pieces), pages: pieces[0].pageCount, ...totalEffort(efforts) };
}

/** A fault of this one document comes back as `failure`. Only a fault that would hit every document throws. */
export async function runPipeline(request: Request): Promise<Prediction> {
  const { fitted, file, environment } = request;
  const meter = environment.models && metered(environment.models);
  let readingCost = 0;
  try {
    readingCost = await costOfReading(file, fitted.config.read, environment);
    const result = await runStages({ ...request, environment: { ...environment, models: meter?.models } });
    const cost = totalCost([readingCost, result.cost]);
    return { ...calibrated(result, fitted.config.learned.calibration), cost, failure: null };
  } catch (error) {
    if (!isDocumentsFault(error)) throw error;
    const failed = { values: {}, details: {}, pages: 0, cost: 0, milliseconds: 0, failure: error.message };
    if (!meter || !(error instanceof ModelError)) return failed;
    // What a model was paid for a document that failed still counts toward the config's cost.
    const { pages } = await environment.compute.inspect(file);
    return { ...failed, fault: error.fault, pages, cost: totalCost([readingCost, await meter.cost()]) };
  }
}
