import { FeatureIndex } from "./feature-index";

/** Numbers from 0 up, in the narrowest array that holds them. */
type Indexes = Uint16Array | Int32Array;

/**
 * Bags of features that options share: option `i` has the bag `bagOf[i]`, whose `members` run from its start to the next.
 * A member is a place in `features`, which lists each feature once, so that its weight is looked up once.
 */
export type Layer = { features: Int32Array; members: Indexes; starts: Int32Array; bagOf: Indexes };

/** Options in groups, which are numbered in the order of their `firsts`: the first option of each. */
export type Grouping = { groupOf: Indexes; firsts: number[] };

/** Options to choose among, numbered from 0. Features are 32-bit integers, and one given twice counts twice. */
export type Query = {
  size: number;
  /** Cheap features, scored for every option. */
  layers: Layer[];
  /** Costly features, asked only for the options that the layers put on the shortlist. */
  closerLook?: (option: number) => number[];
  /** The option that stands for "none of these". It is always on the shortlist. */
  none?: number;
};

const scratch = new FeatureIndex();

/** The distinct items in the order they come, and each item's place among them. Overwrites `items`. */
function interned(items: number[]): { distinct: Int32Array; places: Indexes } {
  for (let at = 0; at < items.length; at++) items[at] = scratch.add(items[at]);
  const distinct = new Int32Array(scratch.features);
  scratch.clear();
  return { distinct, places: distinct.length <= 2 ** 16 ? new Uint16Array(items) : new Int32Array(items) };
}

/** Groups the options that have the same key, a whole number. */
export function groupingOf(size: number, keyOf: (option: number) => number): Grouping {
  const keys: number[] = [];
  for (let option = 0; option < size; option++) keys.push(keyOf(option));
  const groupOf = interned(keys).places;
  const firsts: number[] = [];
  for (let option = 0; option < size; option++) if (groupOf[option] === firsts.length) firsts.push(option);
  return { groupOf, firsts };
}

/** Pushes an option's features. */
type Describe = (option: number, features: number[]) => void;

/** A layer with a bag for each group, as its first option is described. Layers over one grouping are scored together. */
export function layerOver({ groupOf, firsts }: Grouping, describe: Describe): Layer {
  const all: number[] = [];
  const starts = new Int32Array(firsts.length + 1);
  for (let bag = 0; bag < firsts.length; bag++) {
    describe(firsts[bag], all);
    starts[bag + 1] = all.length;
  }
  const { distinct, places } = interned(all);
  return { features: distinct, members: places, starts, bagOf: groupOf };
}

/** A layer with a bag for each option, or for each key. */
export const layerOf = (size: number, describe: Describe, keyOf = (option: number): number => option): Layer =>
  layerOver(groupingOf(size, keyOf), describe);

export function pushBag({ features, members, starts }: Layer, bag: number, into: number[]): void {
  for (let at = starts[bag]; at < starts[bag + 1]; at++) into.push(features[members[at]]);
}

export function featuresOf({ layers, closerLook }: Query, option: number): number[] {
  const all = closerLook?.(option).slice() ?? [];
  for (const layer of layers) pushBag(layer, layer.bagOf[option], all);
  return all;
}

/** FNV-1a: any text as a feature. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** One feature for two that hold together, in this order. */
export function both(a: number, b: number): number {
  const mixed = Math.imul(a ^ (a >>> 15) ^ 0x5bd1e995, 0x85ebca6b) + b;
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
}
