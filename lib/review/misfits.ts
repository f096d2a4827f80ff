import { uniq } from "es-toolkit";
import { labelCells } from "@/lib/labels/cells";
import { applyChanges, type Change } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { slotsOf } from "@/lib/labels/places";
import { fitValue } from "@/lib/labels/typed-values";
import type { Schema } from "@/lib/schema/schema";

/** The fields that some changes would leave confirmed with a value of another kind, such as "AB-12" in a number. */
export function confirmedMisfits(schema: Schema, before: Label, changes: Change[]): string[] {
  const label = applyChanges(before, changes);
  const changed = new Set(changes.map(({ place }) => place));
  const ofOtherShape = slotsOf(schema, label).filter(
    ({ place, field }) => changed.has(place) && (field.kind === "list" ? label[place]?.value : label[place]?.rows),
  );
  const ofOtherType = labelCells(schema, label)
    .filter(({ place, slot, field, entry }) => {
      if (!changed.has(place) && !changed.has(slot.place)) return false;
      const fitted = fitValue(field, entry.value);
      return "problem" in fitted || typeof fitted.value !== typeof entry.value;
    })
    .map(({ slot }) => slot);
  const places = [...ofOtherShape, ...ofOtherType].map(({ place }) => place);
  return uniq(places).filter((place) => label[place].state === "confirmed");
}

/** The same changes, with each value that does not fit its field left for a person to confirm again. */
export function withMisfitsReopened(schema: Schema, label: Label, changes: Change[]): Change[] {
  if (!changes.some(({ after }) => after?.state === "confirmed")) return changes;
  const misfits = confirmedMisfits(schema, label, changes);
  return changes.map(({ place, before, after }) => ({
    place,
    before,
    after: after && misfits.includes(place) ? { ...after, state: "drafted" } : after,
  }));
}
