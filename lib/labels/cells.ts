import type { Schema, ValueField } from "@/lib/schema/schema";
import { toPointer } from "@/lib/values/json";
import type { Entry, Label } from "./label";
import { childPlace, columnsOf, isWithin, SECTIONS_PLACE, type Slot, sectionPlace, slotsOf } from "./places";

/** One single value of a label: a field's, or a cell's in a list. */
export type LabelCell = {
  place: string;
  /** Where it stands in the label's plain values. */
  pointer: string;
  field: ValueField;
  entry: Entry;
  /** The field or list that holds it. */
  slot: Slot;
  /** In a packet, the pages of its section. */
  pages?: number[];
};

function cellsAt(label: Label, { place, names, field }: Slot, pointer: string): Omit<LabelCell, "slot">[] {
  const entry = label[place];
  if (!entry) return [];
  const own = pointer + toPointer(names);
  if (field.kind !== "list") return [{ place, pointer: own, field, entry }];
  return (entry.rows ?? []).flatMap((row, index) =>
    columnsOf(field).flatMap((column) =>
      cellsAt(label, { ...column, place: childPlace(place, row) + column.place }, `${own}/${index}`),
    ),
  );
}

export function labelCells(schema: Schema, label: Label): LabelCell[] {
  const sections = label[SECTIONS_PLACE]?.sections ?? [];
  return slotsOf(schema, label).flatMap((slot) => {
    const index = sections.findIndex((section) => isWithin(slot.place, sectionPlace(section)));
    const cells = cellsAt(label, slot, index < 0 ? "" : `/sections/${index}/fields`);
    return cells.map((cell) => ({ ...cell, slot, pages: sections[index]?.pages }));
  });
}
