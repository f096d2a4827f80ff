import { snakeCase } from "es-toolkit";
import type { Field, ListField, ValueField } from "@/lib/schema/schema";
import { sameValue } from "@/lib/values/kinds/compare";
import { KINDS, type ValueKind } from "@/lib/values/kinds/kinds";

/** A field that a project might want. Its id is its name, until a person accepts it. */
export type Proposal = {
  field: Field;
  /** Values from different documents. For a table, the cells of one row, in the order of its columns. */
  examples: string[];
  /** Whether it starts out ticked. */
  isLikely: boolean;
};

/** One value in one document that could be a field's. */
export type Sighting = {
  name: string;
  kind: ValueKind;
  /** Dates and numbers are in the form in which they would be stored. */
  value: string;
  /** From 0 to 1: how clearly the page sets it out as a field. It orders proposals, and is no probability. */
  strength: number;
  /** The index of its first token. */
  at: number;
  caption?: string;
  description?: string;
};

/** Dates and numbers by what they mean, and text by its letters and digits. */
export const isSameValue = (a: string, b: string): boolean =>
  sameValue({ kind: "text", comparator: { method: "value" } }, a, b);

const LONGEST_NAME = 48;

/** A field's name from printed words, in their own language. */
export const nameFrom = (text: string): string =>
  snakeCase(
    text
      .replace(/[#№]|\bn[°º]/giu, " number ")
      .replace(/['’]s\b|(?<=\b\p{L})\.(?=\p{L}\b)/gu, "")
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .toLowerCase(),
  ).slice(0, LONGEST_NAME);

/** Stored in the usual form of its kind. */
export function valueField(name: string, kind: ValueKind, description?: string): ValueField {
  const { type, format } = KINDS[kind].storages[0] ?? {};
  return {
    id: name,
    name,
    kind,
    ...(description && { description }),
    ...(type && { type }),
    ...(format && { format }),
  };
}

export const tableField = (name: string, columns: Field[], description?: string): ListField => ({
  id: name,
  name,
  kind: "list",
  ...(description && { description }),
  item: { id: "item", name: "item", kind: "group", fields: columns },
});
