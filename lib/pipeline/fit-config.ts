import type { Config } from "@/lib/config/config";
import type { LearnedPart } from "@/lib/config/settings";
import { fallBackTo } from "@/lib/errors";
import type { Environment, Labelled } from "./environment";
import { fitRules } from "./fit-rules";
import type { FittedConfig, LearnedFile, LearnedResult } from "./learned-file";
import { isDocumentsFault } from "./prediction";
import { learnExamples } from "./prompting/examples";
import { readHosted } from "./read-hosted";
import { stagesOf } from "./stages";

/** A document that cannot be read teaches nothing. It shows as a failure when it is scored. */
async function readable(config: Config, documents: Labelled[], environment: Environment): Promise<Labelled[]> {
  const read = await Promise.all(
    documents.map(async (document) => {
      const { file } = document;
      // A fault of Textract or of the budget is none of the document's, and ends the work.
      try {
        await readHosted(file, config.read, environment);
      } catch (error) {
        if (isDocumentsFault(error)) return [];
        throw error;
      }
      return environment.compute.outline({ file, settings: config.read }).then(() => [document], fallBackTo([]));
    }),
  );
  return read.flat().sort((a, b) => a.file.hash.localeCompare(b.file.hash));
}

/** Learns, from these documents alone, everything that the config asks to have learned. Their order does not matter. */
export async function fitConfig(options: {
  config: Config;
  documents: Labelled[];
  /** Where few-shot examples come from, if not from `documents`. None is ever shown with its own document. */
  examplesFrom?: Labelled[];
  environment: Environment;
}): Promise<FittedConfig> {
  const { environment } = options;
  const documents = await readable(options.config, options.documents, environment);
  const config = await fitRules({ config: options.config, documents, environment });
  const files = new Map<string, LearnedFile>();
  const keep = ({ file, summary, usualPages, usualDepth }: LearnedResult): LearnedPart => {
    files.set(file.hash, file);
    return { file: file.hash, summary, ...(usualPages && { usualPages }), ...(usualDepth && { usualDepth }) };
  };

  const [examples, ...parts] = await Promise.all([
    // Any stage that asks a model may show them.
    readable(config, options.examplesFrom ?? documents, environment)
      .then((source) => learnExamples(config, source, environment))
      .then((result) => result && { examples: keep(result) }),
    ...stagesOf(config.schema).map((stage) => stage.fit({ config, documents, environment, keep })),
  ]);
  const { fields = {}, ...stages }: Partial<Config["learned"]> = Object.assign({}, ...parts, examples);
  return { config: { ...config, learned: { ...stages, fields } }, files };
}
