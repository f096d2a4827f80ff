import type { Placed } from "@/lib/schema/map-fields";
import type { Field, ValueField } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { isJsonObject, type Json, type Scalar, valueAt } from "@/lib/values/json";

/** One single value. `steps` lead to it from the value that was walked. */
export type PlacedValue = { field: ValueField; path: string; steps: (string | number)[]; value: Scalar };

/** The value in exactly its field's shape, with each single value in it changed. */
export function mapPlacedValues(
  { field, path }: Placed,
  value: Json | undefined,
  change: (cell: PlacedValue) => Scalar,
  steps: PlacedValue["steps"] = [],
): Json {
  if (field.kind === "list") {
    const item = { field: field.item, path: itemPath(path) };
    return Array.isArray(value)
      ? value.map((each, index) => mapPlacedValues(item, each, change, [...steps, index]))
      : [];
  }
  if (field.kind !== "group") return change({ field, path, steps, value: (value ?? null) as Scalar });
  return Object.fromEntries(
    field.fields.map((inner) => {
      const placed = { field: inner, path: childPath(path, inner.name) };
      return [inner.name, mapPlacedValues(placed, valueAt(value, [inner.name]), change, [...steps, inner.name])];
    }),
  );
}

export function placedValuesOf(
  placed: Placed,
  value: Json | undefined,
  steps: PlacedValue["steps"] = [],
): PlacedValue[] {
  const cells: PlacedValue[] = [];
  const collect = (cell: PlacedValue) => {
    cells.push(cell);
    return null;
  };
  mapPlacedValues(placed, value, collect, steps);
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
