import { labelCells } from "@/lib/labels/cells";
import { labelFromValues } from "@/lib/labels/from-values";
import type { Label } from "@/lib/labels/label";
import { CLASS_PLACE, SECTIONS_PLACE, type Slot, slotsOf } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { type JsonObject, toPointer } from "@/lib/values/json";
import { withValueAtEach } from "./markers";

/** What a file of labels says of one document. `line` is its first row, or its place in the file. */
export type LabelRecord = {
  document: string;
  /** The SHA-256 of the document's file, which tells apart two of one name. */
  hash?: string;
  line: number;
  values: JsonObject;
  /** The JSON Pointers of the values that are there but cannot be read. */
  illegible?: string[];
  segment?: string;
  problems: string[];
};

export function labelOfRecord(schema: Schema, { values, illegible = [] }: LabelRecord, pages?: number) {
  const pointers = new Set(illegible);
  return labelFromValues(schema, withValueAtEach(values, illegible, null), {
    state: "confirmed",
    origin: "import",
    pages,
    detailsAt: (pointer) => (pointers.has(pointer) ? { state: "illegible" } : undefined),
  });
}

/** A cell of a table counts only once its table is confirmed, and a field of a section once the cuts are. */
export function illegibleIn(schema: Schema, label: Label): string[] {
  if (hasOneClass(schema)) return label[CLASS_PLACE]?.state === "illegible" ? ["/class"] : [];
  if (!hasOwnFields(schema) && label[SECTIONS_PLACE]?.state !== "confirmed") return [];
  const whole = slotsOf(schema, label).filter(({ place }) => label[place]?.state === "illegible");
  const cells = labelCells(schema, label).filter(
    ({ entry, slot }) => entry.state === "illegible" && label[slot.place].state === "confirmed",
  );
  const sectionOf = ({ pages }: Slot) =>
    pages ? ["sections", label[SECTIONS_PLACE].sections?.findIndex((each) => each.pages === pages) ?? 0, "fields"] : [];
  return [
    ...whole.map((slot) => toPointer([...sectionOf(slot), ...slot.names])),
    ...cells.map(({ pointer }) => pointer),
  ];
}
