import { type Change, type Conflict, conflictsWith, type LoggedChange } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { isWithin, placesToConfirm } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import type { Entries } from "./edits";

export const setAside = (change: Change): LoggedChange => ({ ...change, setAside: true });

/**
 * Marks the changes that began from an entry which has changed since. A table is set aside whole, so that it never
 * becomes a mixture of two people's cells that neither has seen.
 */
export function withStaleSetAside(schema: Schema, label: Label, changes: Change[]): LoggedChange[] {
  const fields = placesToConfirm(schema, label);
  const fieldOf = ({ place }: Change) =>
    fields.findLast((outer) => label[outer]?.rows && isWithin(place, outer)) ?? place;
  const stale = new Set(changes.filter((change) => conflictsWith(label, change)).map(fieldOf));
  return changes.map((change) => (stale.has(fieldOf(change)) ? setAside(change) : change));
}

/** The edit that takes what was set aside. A table may then hold two people's cells, so it is to be confirmed again. */
export const entriesSetAside = (conflicts: Conflict[]): Entries =>
  Object.fromEntries(
    conflicts.map(({ place, setAside: entry }) => [
      place,
      entry?.rows?.length && entry.state === "confirmed" ? { ...entry, state: "drafted" } : entry,
    ]),
  );
