/** Bags of features that options share: option `i` has the bag `bagOf[i]`, which runs from its start to the next. */
export type Layer = { features: Int32Array; starts: Int32Array; bagOf: Int32Array };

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

/**
 * Builds a layer. `describe` pushes an option's features, and is called once for all options with the same key,
 * a small whole number.
 */
export function layerOf(
  size: number,
  describe: (option: number, features: number[]) => void,
  keyOf?: (option: number) => number,
): Layer {
  const features: number[] = [];
  const starts = [0];
  const bagOf = new Int32Array(size);
  const bags: (number | undefined)[] = new Array(size);
  for (let option = 0; option < size; option++) {
    const key = keyOf?.(option);
    let bag = key === undefined ? undefined : bags[key];
    if (bag === undefined) {
      describe(option, features);
      bag = starts.push(features.length) - 2;
      if (key !== undefined) bags[key] = bag;
    }
    bagOf[option] = bag;
  }
  return { features: new Int32Array(features), starts: new Int32Array(starts), bagOf };
}

export function featuresOf({ layers, closerLook }: Query, option: number): number[] {
  const all = closerLook?.(option).slice() ?? [];
  for (const { features, starts, bagOf } of layers) {
    for (let at = starts[bagOf[option]]; at < starts[bagOf[option] + 1]; at++) all.push(features[at]);
  }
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
