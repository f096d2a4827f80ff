import type { Config } from "@/lib/config/config";
import { settingsFor } from "@/lib/config/extract-settings";
import { isUntrained } from "@/lib/config/methods";
import { fieldPatch } from "@/lib/config/patch";
import { formatCount } from "@/lib/format";
import { UNLESS_WORSE } from "@/lib/optimizer/decide";
import { hasNothingToLearn, isLearnable } from "@/lib/schema/questions";
import type { Schema } from "@/lib/schema/schema";
import { belongsTo, targetsOf } from "@/lib/schema/targets";
import { type StageName, TASKS } from "@/lib/schema/tasks";
import type { Diagnosis, Hypothesis } from "./diagnosis";

const WORDING: Record<StageName, { title: string; shows: string }> = {
  classify: { title: "Learn the classes from the labels", shows: "the wording and look of each class" },
  split: { title: "Learn where sections start", shows: "what first and last pages look like" },
  extract: { title: "Learn every field from the labels", shows: "where each value stands and what surrounds it" },
};

const learnable = (schema: Schema) => targetsOf(schema).filter((target) => isLearnable(schema, target));

/** Where learning every field at once does not help, as with very few labels, learning some of them still may. */
export function singleFieldHypotheses({ config, errors }: Diagnosis): Hypothesis[] {
  return learnable(config.schema).flatMap(({ path }) => {
    const wrong = errors.filter(({ field }) => belongsTo(field, path)).length;
    if (config.extract.method !== "names" || settingsFor(config.extract, path).method !== "names" || wrong === 0)
      return [];
    return {
      key: `learn ${path}`,
      title: `Learn ${path} from the labels`,
      reason: `Its name alone gets ${formatCount(wrong, "value")} wrong.`,
      patch: fieldPatch(path, { method: "learned" }),
      promise: wrong,
    };
  });
}

/** A pattern bypasses its field's method wherever it matches, so no learning mends what it gets wrong. */
export function withoutPatternHypotheses({ config, errors }: Diagnosis): Hypothesis[] {
  return learnable(config.schema).flatMap(({ path }) => {
    const wrong = errors.filter(({ field }) => belongsTo(field, path)).length;
    const { pattern, method } = settingsFor(config.extract, path);
    if (pattern === undefined || wrong === 0) return [];
    return {
      key: `without pattern ${path}`,
      title: `Read ${path} without its pattern`,
      reason: `With the pattern, ${formatCount(wrong, "value is", "values are")} wrong.`,
      patch: fieldPatch(path, { pattern: null, writeMatch: null, ...(method === "names" && { method: "learned" }) }),
      promise: wrong,
    };
  });
}

/** The stages that still go by names or cues alone. */
export const unlearnedStages = (config: Config): StageName[] =>
  TASKS[config.schema.task].stages
    .filter((stage) => !config.outside && isUntrained(stage, config[stage].method))
    .filter((stage) => stage !== "extract" || !hasNothingToLearn(config.schema));

export const learningKey = (stage: StageName): string => `learn ${stage}`;

/** Before anything finer, each stage should learn from the labels. That is kept unless it is clearly worse. */
export function learningHypotheses({ config, documents, cells, errors }: Diagnosis): Hypothesis[] {
  return unlearnedStages(config).map((stage) => ({
    key: learningKey(stage),
    title: WORDING[stage].title,
    reason: `${errors.length} of ${cells.length} values are wrong, and this stage has not yet used the labels. The ${documents.length} labelled documents show ${WORDING[stage].shows}.`,
    patch: { [stage]: { method: "learned" } },
    promise: Infinity,
    evidence: UNLESS_WORSE,
  }));
}
