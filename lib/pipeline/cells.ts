import type { Placed } from "@/lib/schema/map-fields";
import type { Field, ValueField } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { isJsonObject, type Json, type Scalar, valueAt } from "@/lib/values/json";

/** One single value. `steps` lead to it from the value that was walked. */
export type Cell = { field: ValueField; path: string; steps: (string | number)[]; value: Scalar };

/** The value in exactly its field's shape, with each single value in it changed. */
export function mapCells(
  { field, path }: Placed,
  value: Json | undefined,
  change: (cell: Cell) => Scalar,
  steps: Cell["steps"] = [],
): Json {
  if (field.kind === "list") {
    const item = { field: field.item, path: itemPath(path) };
    return Array.isArray(value) ? value.map((each, index) => mapCells(item, each, change, [...steps, index])) : [];
  }
  if (field.kind !== "group") return change({ field, path, steps, value: (value ?? null) as Scalar });
  return Object.fromEntries(
    field.fields.map((inner) => {
      const placed = { field: inner, path: childPath(path, inner.name) };
      return [inner.name, mapCells(placed, valueAt(value, [inner.name]), change, [...steps, inner.name])];
    }),
  );
}

export function cellsOf(placed: Placed, value: Json | undefined, steps: Cell["steps"] = []): Cell[] {
  const cells: Cell[] = [];
  const collect = (cell: Cell) => {
    cells.push(cell);
    return null;
  };
  mapCells(placed, value, collect, steps);
  return cells;
}

/** Whether a value has lists and objects where its field does. Any part of it may be missing or null. */
export function hasShape(field: Field, value: Json | undefined): boolean {
  if (value === undefined || value === null) return true;
  if (field.kind === "list") return Array.isArray(value) && value.every((item) => hasShape(field.item, item));
  if (field.kind !== "group") return typeof value !== "object";
  const parts = field.fields.map((inner) => [inner, valueAt(value, [inner.name])] as const);
  const isKnown = parts.length === 0 || parts.some(([, part]) => part !== undefined);
  return isJsonObject(value) && isKnown && parts.every(([inner, part]) => hasShape(inner, part));
}
