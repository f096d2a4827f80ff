import { type Config, type LearnedPart, withoutLearned } from "@/lib/config/config";
import { settingsFor } from "@/lib/config/extract-settings";
import { DocTuneError } from "@/lib/errors";
import { valueAt } from "@/lib/values/json";
import type { Lesson } from "./compute";
import type { Environment, Labelled } from "./environment";
import { describedTargets } from "./extract";
import type { FittedConfig, LearnedFile } from "./learned-file";

/** A document that cannot be read teaches nothing. It shows as a failure when it is scored. */
async function readable(config: Config, documents: Labelled[], { compute }: Environment): Promise<Labelled[]> {
  const read = await Promise.all(
    documents.map((document) =>
      compute.outline({ file: document.file, settings: config.read }).then(
        () => [document],
        (error) => (error instanceof DocTuneError ? [] : Promise.reject(error)),
      ),
    ),
  );
  return read.flat().sort((a, b) => a.file.hash.localeCompare(b.file.hash));
}

/** Learns, from these documents alone, everything that the config asks to have learned. Their order does not matter. */
export async function fitConfig(options: {
  config: Config;
  documents: Labelled[];
  environment: Environment;
}): Promise<FittedConfig> {
  const { config, environment } = options;
  const documents = await readable(config, options.documents, environment);
  const files = new Map<string, LearnedFile>();
  const keep = ({ file, summary }: Lesson): LearnedPart => {
    files.set(file.hash, file);
    return { file: file.hash, summary };
  };

  const fields = await Promise.all(
    describedTargets(config).map(async (target) => {
      const { method, learner } = settingsFor(config.extract, target.path);
      const examples = documents.flatMap(({ file, truth }) => {
        const value = valueAt(truth, target.names);
        return value === undefined ? [] : [{ file, value }];
      });
      if (method === "names" || examples.length === 0) return [];
      const lesson = await environment.compute.learnTarget({ target, settings: learner, read: config.read, examples });
      return [[target.path, keep(lesson)] as const];
    }),
  );
  return { config: { ...withoutLearned(config), learned: { fields: Object.fromEntries(fields.flat()) } }, files };
}
