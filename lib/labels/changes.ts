import { isEqual, union } from "es-toolkit";
import { z } from "zod";
import { type Entry, entrySchema, type Label, placeSchema } from "./label";

/** One entry's edit. Null is no entry. `before` is what its author saw, which is how a conflict is noticed. */
export const changeSchema = z.strictObject({
  place: placeSchema,
  before: entrySchema.nullable(),
  after: entrySchema.nullable(),
});
export type Change = z.infer<typeof changeSchema>;

/** An edit that arrived after someone else's to the same entry. It waits, for all to see, until a person chooses. */
export type Conflict = {
  place: string;
  setAside: Entry | null;
  setAsideBy: string | null;
  /** Who made the entry that stands. */
  savedBy: string | null;
};

/** An edit that met a conflict is kept in the history too, marked as set aside. */
export type LoggedChange = Change & { setAside?: true };

export function applyChanges(label: Label, changes: Change[]): Label {
  const changed = { ...label };
  for (const { place, after } of changes) {
    if (after) changed[place] = after;
    else delete changed[place];
  }
  return changed;
}

/** Later changes to a place replace earlier ones, but start from what the first of them saw. */
export function joinChanges(earlier: Change[], later: Change[]): Change[] {
  const byPlace = new Map(earlier.map((change) => [change.place, change]));
  for (const change of later) {
    const first = byPlace.get(change.place) ?? change;
    byPlace.set(change.place, { ...change, before: first.before });
  }
  return [...byPlace.values()];
}

/** The changes that give these places these entries. */
export const changesTo = (label: Label, entries: Record<string, Entry | null>): Change[] =>
  Object.entries(entries)
    .map(([place, after]) => ({ place, before: label[place] ?? null, after }))
    .filter(({ before, after }) => !isEqual(before, after));

export const changesBetween = (before: Label, after: Label): Change[] =>
  changesTo(
    before,
    Object.fromEntries(union(Object.keys(before), Object.keys(after)).map((place) => [place, after[place] ?? null])),
  );

/** Whether someone else has changed the entry since this change's author saw it, and to something else. */
export function conflictsWith(label: Label, { place, before, after }: Change): boolean {
  const current = label[place] ?? null;
  return !isEqual(current, before) && !isEqual(current, after);
}
