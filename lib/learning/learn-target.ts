import { z } from "zod";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import type { Page } from "@/lib/documents/page";
import { isChoice, type Target } from "@/lib/schema/targets";
import { choiceModelSchema, describeChoice, findChoice, learnChoice } from "./choices/choice-learner";
import { describeField } from "./fields/describe-field";
import { fieldModelSchema } from "./fields/field-model";
import { findField } from "./fields/find-field";
import { adjustField, learnField } from "./fields/learn-field";
import type { Example, Found } from "./found";
import { describeTable } from "./tables/describe-table";
import { findTable } from "./tables/find-table";
import { adjustTable, learnTable } from "./tables/learn-table";
import { tableModelSchema } from "./tables/table-model";

/** The same for the same examples and settings. */
export const learnedTargetSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("field"), model: fieldModelSchema }),
  z.strictObject({ kind: z.literal("table"), model: tableModelSchema }),
  z.strictObject({ kind: z.literal("choice"), model: choiceModelSchema }),
  z.strictObject({ kind: z.literal("nothing") }),
]);
export type LearnedTarget = z.infer<typeof learnedTargetSchema>;

export function learnTarget(options: {
  target: Target;
  settings: LearnerSettings;
  examples: Example[];
}): LearnedTarget {
  const { field } = options.target;
  if (field.kind === "list" && field.item.kind === "group")
    return { kind: "table", model: learnTable({ ...options, field }) };
  const item = field.kind === "list" ? field.item : field;
  if (item.kind === "group" || item.kind === "list") return { kind: "nothing" };
  if (isChoice(item)) return { kind: "choice", model: learnChoice({ ...options, item }) };
  return { kind: "field", model: learnField({ ...options, field: item }) };
}

/** What `learnTarget` gives under some settings, from what it gave under `forTraining` of them. */
export function adjustLearned(learned: LearnedTarget, settings: LearnerSettings): LearnedTarget {
  if (learned.kind === "field") return { ...learned, model: adjustField(learned.model, settings) };
  return learned.kind === "table" ? { ...learned, model: adjustTable(learned.model, settings) } : learned;
}

export function applyLearned(learned: LearnedTarget, pages: Page[]): Found {
  if (learned.kind === "field") return findField(learned.model, pages);
  if (learned.kind === "table") {
    const { model } = learned;
    return findTable(model, model.ignoresRules ? pages.map((page) => ({ ...page, rules: [] })) : pages);
  }
  if (learned.kind === "choice") return findChoice(learned.model, pages);
  return {
    value: [],
    details: { "": { confidence: 0, page: null, box: null, by: "learned" } },
  };
}

/** What was learned, in sentences for the config. */
export function describeLearned(learned: LearnedTarget): string[] {
  if (learned.kind === "table") return describeTable(learned.model);
  if (learned.kind === "choice") return describeChoice(learned.model);
  return learned.kind === "field"
    ? describeField(learned.model)
    : ["A list of lists is not learned: it takes a model."];
}
