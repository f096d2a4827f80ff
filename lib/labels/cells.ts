import type { Schema, ValueField } from "@/lib/schema/schema";
import type { Entry, Label } from "./label";
import { childPlace, columnsOf, type Slot, slotsOf } from "./places";

/** One single value of a label: a field's, or a cell's in a list. `slot` is the field or list that holds it. */
export type LabelCell = { place: string; names: string[]; field: ValueField; entry: Entry; slot: Slot };

function cellsAt(label: Label, { place, names, field }: Slot, slot: Slot): LabelCell[] {
  const entry = label[place];
  if (!entry) return [];
  if (field.kind !== "list") return [{ place, names, field, entry, slot }];
  return (entry.rows ?? []).flatMap((row) =>
    columnsOf(field).flatMap((column) =>
      cellsAt(
        label,
        { ...column, place: childPlace(place, row) + column.place, names: [...names, ...column.names] },
        slot,
      ),
    ),
  );
}

export const cellsOf = (schema: Schema, label: Label): LabelCell[] =>
  slotsOf(schema, label).flatMap((slot) => cellsAt(label, slot, slot));
