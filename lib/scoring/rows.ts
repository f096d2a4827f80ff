import { memoize } from "es-toolkit";
import type { Field, ValueField } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import type { Comparator } from "@/lib/values/comparator";
import { isBlank, type Json, type Scalar, valueAt } from "@/lib/values/json";
import { type Comparison, sameKey, valueKey } from "@/lib/values/kinds/compare";
import { KINDS } from "@/lib/values/kinds/kinds";
import { similarity } from "@/lib/values/text";

/** A single value within a row. It numbers the values that it meets, so that rows compare as integers. */
export type Column = {
  names: string[];
  path: string;
  weight: number;
  /** Equal for values that the comparator holds equal, and 0 for a blank. */
  codeOf: (value: Scalar) => number;
  /** The same, by value: two values that differ in code but not in meaning differ only in format. */
  meaningOf: (value: Scalar) => number;
  /** Under a fuzzy comparator, whether two different codes are close enough. */
  isClose: ((a: number, b: number) => boolean) | null;
  /** Under a graded comparator, how alike two codes are. */
  creditOf: ((a: number, b: number) => number) | null;
  /** A question pairs rows, and is not scored. */
  isGiven: boolean;
};

/** What a list's rows hold, with groups opened out. A plain value is a row with one column. */
export type RowShape = { columns: Column[]; lists: { names: string[]; shape: RowShape }[] };

export type Row = {
  index: number;
  values: Scalar[];
  codes: number[];
  meanings: number[];
  lists: Row[][];
  /** Equal for rows that agree in every cell, whatever the order of their inner lists. */
  signature: string;
};

/** Rows are paired by their questions, whatever their answers. */
const QUESTION_WEIGHT = 1000;

function comparatorOf({ kind, compare }: ValueField, fallback: Comparator): Comparator {
  if (kind === "question") return { method: "exact" };
  return compare ?? KINDS[kind].compared?.comparator ?? fallback;
}

function numbering(comparison: Comparison) {
  const keys = [""];
  const codeOfKey = memoize((key: string) => (key === "" ? 0 : keys.push(key) - 1));
  return { keys, codeOf: memoize((value: Scalar) => codeOfKey(valueKey(comparison, value))) };
}

export function rowShape(item: Field, itemsPath: string, fallback: Comparator = { method: "exact" }): RowShape {
  const shape: RowShape = { columns: [], lists: [] };
  const add = (field: Field, path: string, names: string[]): void => {
    if (field.kind === "group")
      for (const inner of field.fields) add(inner, childPath(path, inner.name), [...names, inner.name]);
    else if (field.kind === "list") shape.lists.push({ names, shape: rowShape(field.item, itemPath(path), fallback) });
    else {
      const comparator = comparatorOf(field, fallback);
      const { keys, codeOf } = numbering({ kind: field.kind, comparator });
      const byValue = numbering({ kind: field.kind, comparator: { method: "value" } });
      shape.columns.push({
        names,
        path,
        weight: field.kind === "question" ? QUESTION_WEIGHT : (field.weight ?? 1),
        codeOf,
        meaningOf: comparator.method === "value" ? codeOf : byValue.codeOf,
        isClose: comparator.method === "fuzzy" ? (a, b) => sameKey(comparator, keys[a], keys[b]) : null,
        creditOf: comparator.method === "graded" ? (a, b) => similarity(keys[a], keys[b]) : null,
        isGiven: field.kind === "question",
      });
    }
  };
  add(item, itemsPath, []);
  return shape;
}

/** A list or object where a single value belongs is kept as text, so that it shows as the wrong value it is. */
const asScalar = (value: Json | undefined): Scalar =>
  isBlank(value) ? null : typeof value === "object" ? JSON.stringify(value) : value;

export const listSignature = (rows: Row[]): string =>
  `[${rows
    .map(({ signature }) => signature)
    .sort()
    .join(";")}]`;

export function readRow(shape: RowShape, item: Json | undefined, index = 0): Row {
  const values = shape.columns.map(({ names }) => asScalar(valueAt(item, names)));
  const codes = values.map((value, at) => shape.columns[at].codeOf(value));
  const meanings = values.map((value, at) => shape.columns[at].meaningOf(value));
  const lists = shape.lists.map((list) => {
    const items = valueAt(item, list.names);
    return Array.isArray(items) ? items.map((inner, at) => readRow(list.shape, inner, at)) : [];
  });
  return { index, values, codes, meanings, lists, signature: codes.join() + lists.map(listSignature).join() };
}

/** Two blanks agree. */
export const agree = (column: Column, a: number, b: number): boolean => a === b || (column.isClose?.(a, b) ?? false);
