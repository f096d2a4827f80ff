import type { Schema } from "@/lib/schema/schema";
import { labelCells } from "./cells";
import { type Change, changesTo } from "./changes";
import type { Entry, Label } from "./label";
import { fitValue } from "./typed-values";

/**
 * What a label needs once its fields have changed kind: a value that still fits takes its new type, and one that
 * does not is kept as a draft, for a person to look at again.
 */
export function refitLabel(schema: Schema, label: Label): Change[] {
  const entries: Record<string, Entry> = {};
  for (const { place, field, entry, slot } of labelCells(schema, label)) {
    const fitted = fitValue(field, entry.value);
    if ("value" in fitted) entries[place] = { ...entry, value: fitted.value };
    else if (label[slot.place].state === "confirmed") entries[slot.place] = { ...label[slot.place], state: "drafted" };
  }
  return changesTo(label, entries);
}
