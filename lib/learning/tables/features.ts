import { both, hashText } from "@/lib/learning/ranker/query";
import { FEATURES, type TableFeature, tableFeature } from "@/lib/learning/registry/registry";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import type { Grid } from "./grid-types";

type Value = number | boolean;

const NAME_HASHES = new Map(Object.keys(FEATURES.table).map((name) => [name, hashText(name)]));

export const hashOf = (name: TableFeature, a: Value = 0, b: Value = 0): number =>
  both(both(NAME_HASHES.get(name) as number, Number(a)), Number(b));

/** A feature of up to two whole numbers, such as a word's symbol or a bucket. */
export const feature = (name: TableFeature, a?: Value, b?: Value): number => tableFeature(name, hashOf(name, a, b));

/** A feature of a line under a cell, which the cell either takes in or leaves out. */
export const wrapFeature = (isLeftOut: boolean, name: TableFeature, a?: Value, b?: Value): number =>
  tableFeature(name, both(hashOf(name, a, b), Number(isLeftOut)));

/** How many of the limits a value reaches. */
export function bucket(value: number, limits: readonly number[]): number {
  let reached = 0;
  while (reached < limits.length && value >= limits[reached]) reached++;
  return reached;
}

export const COUNTS = [1, 2, 3, 4, 6, 9];

/** Headings are often cut short, so their words are known by their first four letters. */
export const headingSymbol = (folded: string): number => hashText(folded.slice(0, 4));

export function symbolsOf(words: Token[]): number[] {
  const symbols: number[] = [];
  for (const { term } of words) {
    const symbol = headingSymbol(term.folded || term.text);
    if ((term.folded || term.text.length === 1) && !symbols.includes(symbol)) symbols.push(symbol);
  }
  return symbols;
}

let memoCount = 0;

/** Works something out once for each token, or each line, of a grid. */
export function oncePerIndex<Key extends { index: number }, T>(work: (grid: Grid, key: Key) => T) {
  const memo = memoCount++;
  return (grid: Grid, key: Key): T => {
    grid.memos[memo] ??= new Array("term" in key ? grid.doc.tokens.length : grid.lines.length);
    const known = grid.memos[memo] as (T | undefined)[];
    const value = known[key.index] ?? work(grid, key);
    known[key.index] = value;
    return value;
  };
}

/** The same for any other object, for as long as it lives. */
export function onceEach<Context, Key extends object, T>(work: (context: Context, key: Key) => T) {
  const known = new WeakMap<Key, T>();
  return (context: Context, key: Key): T => {
    let value = known.get(key);
    if (value === undefined) {
      value = work(context, key);
      known.set(key, value);
    }
    return value;
  };
}

/** One feature for each limit that a value reaches, so that near values share most of their features. */
export const steps = (name: TableFeature, value: number, limits: readonly number[]): number[] =>
  limits.slice(0, bucket(value, limits)).map((_, step) => feature(name, step));
