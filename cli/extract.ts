import { readFile } from "node:fs/promises";
import { format, parse } from "node:path";
import { type Command, Option } from "commander";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import { DEFAULT_RULE } from "@/lib/config/review-settings";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { readConfig } from "@/lib/pipeline/config-folder";
import { createExtractor } from "@/lib/pipeline/extractor";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import { readsOnce } from "@/lib/pipeline/reads-once";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { hasQuestions, questionsIn } from "@/lib/schema/questions";
import type { Schema } from "@/lib/schema/schema";
import { TASKS } from "@/lib/schema/tasks";
import { compute } from "@/lib/server/compute";
import { documentSkillsFolder } from "@/lib/server/home";
import type { JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";
import { asJson, writeEachDocument } from "./each-document";
import { dollars } from "./options";
import { readJson } from "./read-json";

type Source = { config?: string; schema?: string; model?: string };
type Options = Source & { out: string; details?: boolean; ocr?: ReadSettings["ocr"]; spend: number };

/** A config from its folder, or the one that a schema gives with nothing learned. */
async function configFrom({ config, schema, model }: Source): Promise<FittedConfig> {
  if (config !== undefined) return readConfig(config);
  if (schema === undefined) {
    throw new DocTuneError("invalid", "Say what to read: give --config with a config, or --schema with a JSON Schema.");
  }
  if (model?.trim() === "") throw new DocTuneError("invalid", "--model needs the name of a model.");
  const start = startingConfig(fromJsonSchema(await readJson(schema)));
  const stage = { method: "model", model: { name: model } };
  const stages = Object.fromEntries(TASKS[start.schema.task].stages.map((name) => [name, stage]));
  return { config: { ...(model ? patchConfig(start, stages) : start), review: DEFAULT_RULE }, files: new Map() };
}

/** A document's questions lie beside it, in a file shaped like its labels. Any answers in it are passed over. */
async function questionsBeside({ path }: DocumentFile, { fields }: Schema): Promise<JsonObject> {
  const beside = format({ ...parse(path), base: undefined, ext: ".json" });
  const values = await readFile(beside)
    .then((bytes) => parseJsonObject(bytes, beside))
    .catch((cause) => {
      const problem = cause instanceof DocTuneError ? cause.message : `Put its questions in ${beside}.`;
      throw new DocTuneError("unreadable", problem, { cause });
    });
  const questions = questionsIn(fields, values);
  if (Object.keys(questions).length === 0) throw new DocTuneError("unreadable", `${beside} holds no question.`);
  return questions;
}

async function extract(sources: string[], { out, details, ocr, spend, ...source }: Options): Promise<void> {
  const fitted = await configFrom(source);
  const { schema } = fitted.config;
  const extractor = await createExtractor({
    fitted,
    ocr,
    spendLimit: spend,
    compute: compute({ once: readsOnce(fitted.config) }),
    skillsFolder: documentSkillsFolder(),
  });
  // A wrong name is refused once, before any page is read.
  if (source.model) extractor.models?.get(source.model);
  await writeEachDocument({
    sources,
    out,
    async work(file) {
      const questions = hasQuestions(schema) ? await questionsBeside(file, schema) : undefined;
      const result = await extractor.extract(file, questions);
      return { ".json": asJson(result.values), ...(details && { ".details.json": asJson(result.details) }) };
    },
  });
}

export function define(command: Command): void {
  command
    .argument("<file-or-folder...>", "the documents")
    .option("--config <file>", "a downloaded ZIP, or a config.yaml with its learned folder beside it")
    .addOption(new Option("--schema <file>", "a JSON Schema, to read with no config and no labels").conflicts("config"))
    .addOption(new Option("--model <name>", "with --schema, the model that reads the values").conflicts("config"))
    .requiredOption("--out <folder>", "gets <name>.json for each document")
    .option("--details", "also write <name>.details.json, with each value's confidence, need of review, page and box")
    .addOption(
      new Option("--ocr <engine>", "in place of the config's").choices(readSettingsSchema.shape.ocr.unwrap().options),
    )
    .option("--spend <dollars>", "the most that it may spend on a model", dollars, DEFAULT_SPEND_LIMIT)
    .action(extract);
}
