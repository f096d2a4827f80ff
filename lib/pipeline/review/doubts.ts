import { groupBy, mapValues, maxBy, uniq } from "es-toolkit";
import { ERROR_BOUNDS, type ReviewRule } from "@/lib/config/review-settings";
import type { Evidence } from "@/lib/documents/page";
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
import type { Fields } from "@/lib/pipeline/prediction";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { toPointer } from "@/lib/values/json";

export type Output = Fields;

/** What a person confirms in one step: a value, a whole table, a class, or a packet's cuts. */
type Step = { place: string; pointer: string; isList?: boolean };

/** What goes to review together, or not at all: a step, or one row of a list. It is as doubtful as its worst value. */
export type Unit = Step & { row?: number; confidence: number; risk: number; flags: string[] };

/** With `rows`, counted from 0, the other rows of the list are not in doubt. */
export type Doubt = Omit<Step, "isList"> & { reasons: string[]; rows?: number[] };

function stepsOf(schema: Schema, values: Output["values"]): Step[] {
  const stepsFor = (slots: Slot[], parent = "") =>
    slots.map(({ place, names, field }) => ({
      place,
      pointer: parent + toPointer(names),
      isList: field.kind === "list",
    }));
  if (hasOwnFields(schema)) return stepsFor(slotsUnder(schema.fields));
  if (hasOneClass(schema)) return [{ place: CLASS_PLACE, pointer: "/class" }];
  const { label } = labelFromValues(schema, values, { state: "drafted", origin: "draft" });
  const fields = (label[SECTIONS_PLACE]?.sections ?? []).flatMap((section, index) =>
    stepsFor(slotsUnder(fieldsOfSection(schema, section), sectionPlace(section)), `/sections/${index}/fields`),
  );
  return [{ place: SECTIONS_PLACE, pointer: "/sections" }, ...fields];
}

/** Where nothing was measured, a value has to be within the bound by itself, and a guess from names never is. */
function riskOf({ risk, confidence, by }: Evidence): number {
  if (risk !== undefined) return risk;
  return by === "names" ? 1 : (ERROR_BOUNDS.find((bound) => confidence >= 1 - bound) ?? 1);
}

/** What came with no evidence at all has no confidence. */
const weigh = (evidence: Evidence[]) => ({
  confidence: evidence.reduce((lowest, { confidence }) => Math.min(lowest, confidence), Math.min(evidence.length, 1)),
  risk: evidence.reduce((highest, each) => Math.max(highest, riskOf(each)), Number(evidence.length === 0)),
  flags: uniq(evidence.flatMap(({ flags = [] }) => flags)),
});

/** A document's units, and the one that a pointer lies in. A list's own unit stands for the rows that it may lack. */
export function unitsOf(schema: Schema, { values, details }: Output) {
  const steps = stepsOf(schema, values);
  const stepAt = (pointer: string) =>
    maxBy(
      steps.filter((step) => isWithin(pointer, step.pointer)),
      (step) => step.pointer.length,
    );
  const rowIn = (step: Step, pointer: string) =>
    step.isList ? /^\/(\d+)/.exec(pointer.slice(step.pointer.length))?.[1] : undefined;

  const byStep = groupBy(Object.keys(details), (pointer) => stepAt(pointer)?.pointer ?? "");
  const units = new Map<string, Unit>();
  for (const step of steps) {
    const pointers = byStep[step.pointer] ?? [];
    const { own = pointers, ...rows } = groupBy(pointers, (pointer) => rowIn(step, pointer) ?? "own");
    const whole = weigh(own.map((pointer) => details[pointer]));
    units.set(step.pointer, { ...step, ...whole });
    // A failed check of the whole, such as a sum, does not say which row is at fault.
    const failed = details[step.pointer]?.flags ?? [];
    for (const [row, cells] of Object.entries(rows)) {
      const { flags, ...weighed } = weigh(cells.map((pointer) => details[pointer]));
      units.set(`${step.pointer}/${row}`, { ...step, ...weighed, row: Number(row), flags: [...flags, ...failed] });
    }
  }

  /** With `isMissing`, the pointer leads into the labels, to a row that the output lacks. */
  function unitAt(pointer: string, isMissing = false): Unit | undefined {
    const step = stepAt(pointer);
    if (!step) return undefined;
    return (!isMissing && units.get(`${step.pointer}/${rowIn(step, pointer)}`)) || units.get(step.pointer);
  }
  return { units: [...units.values()], unitAt };
}

const isUnsure = ({ confidence, risk }: Unit, { maxError, threshold }: ReviewRule) =>
  threshold === undefined ? risk > maxError : confidence < threshold;

export const needsReview = (unit: Unit, rule: ReviewRule): boolean => unit.flags.length > 0 || isUnsure(unit, rule);

const ROWS_NAMED = 12;

function rowsInWords(rows: number[]): string {
  const numbers = rows.slice(0, ROWS_NAMED).map((row) => String(row + 1));
  const more = rows.length > ROWS_NAMED ? [`${rows.length - ROWS_NAMED} more`] : [];
  return `Check ${rows.length > 1 ? "rows" : "row"} ${new Intl.ListFormat("en-GB").format([...numbers, ...more])}.`;
}

/** A value that is within the bound by itself is in doubt only for its field's record on the labels. */
function confidenceInWords(confidence: number, { maxError, threshold }: ReviewRule): string {
  const isForItsField = threshold === undefined && confidence >= 1 - maxError;
  const proviso = isForItsField ? ", but the labels do not yet show this field to be reliable enough" : "";
  return `Confidence is ${formatPercent(confidence)}${proviso}.`;
}

/** What in a document goes to a person: whatever fails a check, or is not sure enough under the rule. */
export function doubtsOf(schema: Schema, output: Output, rule: ReviewRule): Doubt[] {
  const doubtful = unitsOf(schema, output).units.filter((unit) => needsReview(unit, rule));
  return Object.values(groupBy(doubtful, ({ place }) => place)).map((units) => {
    const [first] = units;
    const { place, pointer, isList, confidence } = first;
    const rows = units.flatMap(({ row }) => row ?? []);
    const reasons = uniq(units.flatMap(({ flags }) => flags));
    if (first.row === undefined && isUnsure(first, rule))
      reasons.push(isList ? "A row may be missing." : confidenceInWords(confidence, rule));
    if (rows.length > 0) reasons.push(rowsInWords(rows));
    return { place, pointer, reasons, ...(isList && { rows }) };
  });
}

/** The details, each saying whether its value goes to a person. */
export function withReview(schema: Schema, output: Output, rule: ReviewRule) {
  const { unitAt } = unitsOf(schema, output);
  return mapValues(output.details, (evidence, pointer) => {
    const unit = unitAt(pointer);
    return { ...evidence, review: !unit || needsReview(unit, rule) };
  });
}
