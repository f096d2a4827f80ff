import { maxBy, uniq } from "es-toolkit";
import { formatPercent } from "@/lib/format";
import { labelFromValues } from "@/lib/labels/from-values";
import {
  CLASS_PLACE,
  fieldsOfSection,
  isWithin,
  SECTIONS_PLACE,
  type Slot,
  sectionPlace,
  slotsUnder,
} from "@/lib/labels/places";
import type { Prediction } from "@/lib/pipeline/prediction";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { toPointer } from "@/lib/values/json";

export type Output = Pick<Prediction, "values" | "details">;

/** What a person confirms in one step: a value, a whole table, a class, or a packet's cuts. */
type Step = { place: string; pointer: string };

/** A step is as doubtful as the worst value in it. */
type WeighedStep = Step & { confidence: number; flags: string[] };

export type Doubt = Step & { reasons: string[] };

function stepsOf(schema: Schema, values: Output["values"]): Step[] {
  const stepsFor = (slots: Slot[], parent = "") =>
    slots.map(({ place, names }) => ({ place, pointer: parent + toPointer(names) }));
  if (hasOwnFields(schema)) return stepsFor(slotsUnder(schema.fields));
  if (hasOneClass(schema)) return [{ place: CLASS_PLACE, pointer: "/class" }];
  const { label } = labelFromValues(schema, values, { state: "drafted", origin: "draft" });
  const fields = (label[SECTIONS_PLACE]?.sections ?? []).flatMap((section, index) =>
    stepsFor(slotsUnder(fieldsOfSection(schema, section), sectionPlace(section)), `/sections/${index}/fields`),
  );
  return [{ place: SECTIONS_PLACE, pointer: "/sections" }, ...fields];
}

export const stepAt = <Each extends Step>(steps: Each[], pointer: string): Each | undefined =>
  maxBy(
    steps.filter((step) => isWithin(pointer, step.pointer)),
    (step) => step.pointer.length,
  );

/** A step that came with no evidence at all has no confidence. */
export function weighSteps(schema: Schema, { values, details }: Output): WeighedStep[] {
  const steps = stepsOf(schema, values);
  const evidence = new Map(steps.map((step) => [step, [] as Output["details"][string][]]));
  for (const [pointer, each] of Object.entries(details)) {
    const step = stepAt(steps, pointer);
    if (step) evidence.get(step)?.push(each);
  }
  return [...evidence].map(([step, all]) => ({
    ...step,
    confidence: all.reduce((lowest, { confidence }) => Math.min(lowest, confidence), Math.min(all.length, 1)),
    flags: uniq(all.flatMap(({ flags = [] }) => flags)),
  }));
}

export const needsReview = ({ confidence, flags }: Omit<WeighedStep, keyof Step>, threshold: number): boolean =>
  flags.length > 0 || confidence < threshold;

/** What in a document goes to a person: whatever is under the threshold or fails a check. */
export const doubtsOf = (schema: Schema, output: Output, threshold: number): Doubt[] =>
  weighSteps(schema, output)
    .filter((step) => needsReview(step, threshold))
    .map(({ place, pointer, confidence, flags }) => ({
      place,
      pointer,
      reasons: [...flags, ...(confidence < threshold ? [`Confidence is ${formatPercent(confidence)}.`] : [])],
    }));
