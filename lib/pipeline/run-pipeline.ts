import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { classify } from "./classify";
import type { Environment } from "./environment";
import { extract } from "./extract";
import type { FittedConfig } from "./learned-file";
import type { Prediction, StageResult } from "./prediction";
import { readSections } from "./read-sections";

type Request = { fitted: FittedConfig; file: DocumentFile; environment: Environment };

async function runStages({ fitted, file, environment }: Request): Promise<StageResult> {
  const { task } = fitted.config.schema;
  if (task === "extraction") return extract({ fitted, part: { file }, environment });

  const reading = await environment.compute.outline({ file, settings: fitted.config.read });
  const stage =
    task === "classification"
      ? classify({ fitted, part: { file }, environment })
      : readSections({ fitted, file, environment, pages: reading.pages });
  const result = await stage;
  return { ...result, pages: reading.pages, milliseconds: reading.milliseconds + result.milliseconds };
}

/** A fault of this one document comes back as `failure`. Only a fault that would hit every document throws. */
export async function runPipeline(request: Request): Promise<Prediction> {
  try {
    return { ...(await runStages(request)), failure: null };
  } catch (error) {
    if (!(error instanceof DocTuneError) || !["unreadable", "too-large"].includes(error.code)) throw error;
    return { values: {}, details: {}, pages: 0, cost: 0, milliseconds: 0, failure: error.message };
  }
}
