import type { Schema } from "@/lib/schema/schema";
import { type Target, targetsOf } from "@/lib/schema/targets";
import { hasOneClass, hasSections } from "@/lib/schema/tasks";
import type { JsonObject } from "@/lib/values/json";
import type { DocumentScore } from "./score";
import { scoreFields } from "./score-fields";
import { scoreSections } from "./score-sections";

const CLASS: Target = {
  path: "class",
  names: ["class"],
  field: { id: "class", name: "class", kind: "choice", compare: { method: "exact" } },
};

function scoreValues(schema: Schema, truth: JsonObject, values: JsonObject): DocumentScore {
  if (hasSections(schema)) return scoreSections(schema, truth, values);
  const targets = hasOneClass(schema) ? [CLASS] : targetsOf(schema);
  return scoreFields(targets, schema.compare, { value: truth, at: "" }, { value: values, at: "" });
}

/**
 * Scores one prediction. A field with no key in `truth` is unlabelled and is left out; within a list's rows it is blank.
 * `values` is null for a document that failed, which is wrong in every cell, the blank ones too.
 */
export function scoreDocument(given: { schema: Schema; truth: JsonObject; values: JsonObject | null }): DocumentScore {
  const score = scoreValues(given.schema, given.truth, given.values ?? {});
  if (given.values) return score;
  return {
    ...score,
    cells: score.cells.map((cell) => ({ ...cell, actualAt: null, outcome: "failed", credit: undefined })),
  };
}
