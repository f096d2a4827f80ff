import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import type { Environment } from "./environment";
import { extract } from "./extract";
import type { FittedConfig } from "./learned-file";
import type { Prediction } from "./prediction";

/** A fault of this one document comes back as `failure`. Only a fault that would hit every document throws. */
export async function runPipeline(options: {
  fitted: FittedConfig;
  file: DocumentFile;
  environment: Environment;
}): Promise<Prediction> {
  const { fitted, file, environment } = options;
  try {
    return { ...(await extract({ fitted, part: { file }, environment })), failure: null };
  } catch (error) {
    if (!(error instanceof DocTuneError) || !["unreadable", "too-large"].includes(error.code)) throw error;
    return { values: {}, details: {}, pages: 0, cost: 0, milliseconds: 0, failure: error.message };
  }
}
