import { targetsOf } from "@/lib/schema/targets";
import { hasClasses, hasSections } from "@/lib/schema/tasks";
import type { Config } from "./config";
import { learns, settingsFor } from "./extract-settings";
import { METHODS } from "./methods";
import { stageModels } from "./models-named";

/** Whether a config learns from labelled documents or shows them to a model. Any other is ready to run as it is written. */
export function needsLabels(config: Config): boolean {
  const { schema, split, classify, extract } = config;
  return Boolean(
    (hasSections(schema) && METHODS.split[split.method].learns) ||
      (hasClasses(schema) && METHODS.classify[classify.method].learns) ||
      targetsOf(schema).some(({ path }) => learns(settingsFor(extract, path).method)) ||
      Object.values(stageModels(config)).some((model) => model?.examples?.documents.length),
  );
}
