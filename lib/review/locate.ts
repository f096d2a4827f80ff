import type { Label } from "@/lib/labels/label";
import { columnsOf, isWithin, type Slot, slotsOf } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import type { Table } from "./table-edits";

/** The field at a place and, for a cell, where it lies in the table nearest around it. */
export type Located = { place: string; field: Slot["field"]; cell?: { table: Table; row: string; column: number } };

export function locate(schema: Schema, shown: Label, place: string): Located | undefined {
  let found: Located | undefined = slotsOf(schema, shown).find((slot) => isWithin(place, slot.place));
  while (found && found.place !== place) {
    if (found.field.kind !== "list") return undefined;
    const table: Table = { place: found.place, field: found.field };
    const [row] = place.slice(table.place.length + 1).split("/");
    const cells = columnsOf(table.field).map(({ place: end, field }) => ({
      place: `${table.place}/${row}${end}`,
      field,
    }));
    const column = cells.findIndex((cell) => isWithin(place, cell.place));
    found = cells[column] && { ...cells[column], cell: { table, row, column } };
  }
  return found;
}
