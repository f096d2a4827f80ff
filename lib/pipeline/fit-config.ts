import type { Config } from "@/lib/config/config";
import { learns, readingFor, settingsFor } from "@/lib/config/extract-settings";
import type { LearnedPart } from "@/lib/config/settings";
import { fallBackTo } from "@/lib/errors";
import { isLearnable } from "@/lib/schema/questions";
import { sectionsOf } from "@/lib/schema/sections";
import { type Target, targetsOf } from "@/lib/schema/targets";
import { valueAt } from "@/lib/values/json";
import type { LearnedResult } from "./compute";
import type { Environment, Labelled } from "./environment";
import { describedTargets } from "./extract";
import { labelledParts } from "./labelled-parts";
import type { FittedConfig, LearnedFile } from "./learned-file";
import { isDocumentsFault } from "./prediction";
import { describedClasses } from "./prompting/classify-by-model";
import { learnExamples } from "./prompting/examples";
import { readHosted } from "./read-hosted";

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
  const { config, environment } = options;
  const documents = await readable(config, options.documents, environment);
  const files = new Map<string, LearnedFile>();
  const keep = ({ file, summary }: LearnedResult): LearnedPart => {
    files.set(file.hash, file);
    return { file: file.hash, summary };
  };

  const { compute } = environment;
  const { read, schema } = config;
  const parts = documents.flatMap((document) => labelledParts(schema, document));
  const classed = parts.flatMap(({ file, pages, className }) =>
    className === undefined ? [] : [{ file, pages, name: className }],
  );
  const packets = documents.flatMap(({ file, truth }) =>
    truth.sections ? [{ file, sections: sectionsOf(truth) }] : [],
  );

  async function learnField(target: Target) {
    const { method, learner } = settingsFor(config.extract, target.path);
    const examples = parts.flatMap(({ file, pages, className, values }) => {
      const value = className === target.className ? valueAt(values, target.names) : undefined;
      return value === undefined ? [] : [{ file, pages, value }];
    });
    if (!learns(method) || examples.length === 0 || !isLearnable(schema, target)) return [];
    const read = readingFor(config, target.path);
    return [[target.path, keep(await compute.learnTarget({ target, settings: learner, read, examples }))] as const];
  }

  const learnedTargets = targetsOf(schema).filter(
    (target) => learns(settingsFor(config.extract, target.path).method) && isLearnable(schema, target),
  );
  const related = [...new Set(learnedTargets.map(({ className }) => className))].map((name) => ({
    targets: learnedTargets.filter(({ className }) => className === name),
    labels: parts.flatMap(({ className, values }) => (className === name ? [values] : [])),
  }));
  const relates = config.extract.relations?.learn !== false && related.some(({ targets }) => targets.length > 1);

  const [relations, examples, split, classify, ...fields] = await Promise.all([
    relates ? compute.learnRelations(related).then(keep) : undefined,
    readable(config, options.examplesFrom ?? documents, environment)
      .then((source) => learnExamples(config, source, environment))
      .then((result) => result && keep(result)),
    config.split.method === "learned" && packets.length > 0
      ? compute.learnSplitter({ read, examples: packets }).then(keep)
      : undefined,
    config.classify.method === "learned" && classed.length > 0
      ? compute
          .learnClassifier({ classes: describedClasses(config), settings: config.classify, read, examples: classed })
          .then(keep)
      : undefined,
    ...describedTargets(config).map(learnField),
  ]);
  const learned = {
    ...(split && { split }),
    ...(classify && { classify }),
    ...(examples && { examples }),
    ...(relations && { relations }),
    fields: Object.fromEntries(fields.flat()),
  };
  return { config: { ...config, learned }, files };
}
