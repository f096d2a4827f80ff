import { memoize } from "es-toolkit";
import { both, hashText } from "@/lib/learning/ranker/query";
import { type TableFeature, tableFeature } from "@/lib/learning/registry/registry";
import type { Token } from "@/lib/learning/spans/tokenized-doc";

type Value = number | boolean;

const hashName = memoize(hashText);

export const hashOf = (name: TableFeature, a: Value = 0, b: Value = 0): number =>
  both(both(hashName(name), Number(a)), Number(b));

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

export const symbolsOf = (words: Token[]): number[] => [
  ...new Set(
    words
      .filter(({ term }) => term.folded || term.text.length === 1)
      .map(({ term }) => headingSymbol(term.folded || term.text)),
  ),
];

/** Works something out once for each token or line of a document, for as long as the document is kept. */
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
