import { compact, uniq } from "es-toolkit";
import { targetsOf } from "@/lib/schema/targets";
import { hasClasses, hasSections } from "@/lib/schema/tasks";
import type { Config } from "./config";
import { asksModel, settingsFor } from "./extract-settings";
import { METHODS } from "./methods";
import { TEXTRACT } from "./read-settings";

/** The settings of each stage that asks a model, given the config's task and methods. */
export function stageModels({ schema, split, classify, extract, outside }: Config) {
  const splits = hasSections(schema) && METHODS.split[split.method].asksModel;
  const classifies = hasClasses(schema) && METHODS.classify[classify.method].asksModel;
  const extracts = targetsOf(schema).some(({ path }) => asksModel(settingsFor(extract, path).method));
  return {
    split: splits && !outside ? split.model : undefined,
    classify: classifies && !outside ? classify.model : undefined,
    extract: extracts && !outside ? extract.model : undefined,
  };
}

/** The models that running the config may call, Textract among them. Empty when it calls none. */
export function modelsNamed(config: Config): string[] {
  const { split, classify, extract } = stageModels(config);
  const fields = targetsOf(config.schema).map(({ path }) => settingsFor(config.extract, path));
  const reading = fields.map(({ method, model }) => extract && asksModel(method) && (model ?? extract.name));
  const assessing = fields.length > 0 && config.assess?.model?.name;
  return uniq(compact([config.read.ocr === TEXTRACT && TEXTRACT, split?.name, classify?.name, ...reading, assessing]));
}

/** Whether running the config can cost money. */
export const isPaid = (config: Config): boolean => config.outside !== undefined || modelsNamed(config).length > 0;
