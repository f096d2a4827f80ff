import { CHOICE_FEATURES } from "./choice-features";
import type { Definition } from "./definition";
import { FIELD_FEATURES } from "./field-features";
import { SPLIT_FEATURES } from "./split-features";
import { TABLE_FEATURES } from "./table-features";

/** Every feature of every learner. Learned files hold these names, so renaming or removing one needs a migration. */
export const FEATURES = {
  field: FIELD_FEATURES,
  table: TABLE_FEATURES,
  choice: CHOICE_FEATURES,
  split: SPLIT_FEATURES,
};

export type FieldFeature = keyof typeof FIELD_FEATURES;
export type TableFeature = keyof typeof TABLE_FEATURES;
export type ChoiceFeature = keyof typeof CHOICE_FEATURES;
export type SplitFeature = keyof typeof SPLIT_FEATURES;

/**
 * In memory a feature is one 32-bit number: its slot in `registered` in the low bits, and a small number or a hash above
 * them. Slots are never stored, so the definitions may be put in any order.
 */
const SLOT_BITS = 9;
export const SLOT_MASK = 2 ** SLOT_BITS - 1;

/** Version 1 of learned files kept only a hash of each table and choice feature. Such weights have this name, and slot 0. */
export const UNNAMED = "unnamed";

type Registered = Definition & { name: string };

const listed = (definitions: Record<string, Definition>): Registered[] => {
  const all = Object.entries(definitions).map(([name, definition]) => ({ ...definition, name }));
  if (all.length > SLOT_MASK) throw new Error("There are more features than slots.");
  return [{ name: UNNAMED }, ...all];
};

/** Each learner has slots of its own. */
const registered = { field: listed(FIELD_FEATURES), table: listed(TABLE_FEATURES), choice: listed(CHOICE_FEATURES) };
export type Learner = keyof typeof registered;

/** Makes the function that gives one of a learner's features with a value. */
function makerOf<Name extends string>(learner: Learner) {
  const slots = new Map(registered[learner].map(({ name }, slot) => [name, slot]));
  return (name: Name, value = 0): number => (value << SLOT_BITS) | (slots.get(name) as number);
}

export const MAKERS = {
  field: makerOf<FieldFeature>("field"),
  table: makerOf<TableFeature>("table"),
  choice: makerOf<ChoiceFeature>("choice"),
};

export const { field: fieldFeature, table: tableFeature, choice: choiceFeature } = MAKERS;

export const definitionOf = (feature: number, learner: Learner = "field"): Registered =>
  registered[learner][feature & SLOT_MASK];

export const valueIn = (feature: number): number => feature >> SLOT_BITS;

/** As much of a hash as a feature keeps. */
export const asValue = (hash: number): number => valueIn(hash << SLOT_BITS);

/** Makes the function that pushes a feature, if it holds. */
export const noting =
  (features: number[]) =>
  (name: FieldFeature, holds = true): void => {
    if (holds) features.push(fieldFeature(name));
  };

/** Pushes one feature for each step that a value reaches, so that near values share most of their features. */
export function pushSteps(features: number[], name: FieldFeature, value: number, steps: readonly number[]): void {
  for (let step = 0; step < steps.length && value >= steps[step]; step++) features.push(fieldFeature(name, step));
}
