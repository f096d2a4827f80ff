import { groupBy, isEqual, union } from "es-toolkit";
import { applyChanges, type Change, joinChanges } from "@/lib/labels/changes";
import { textOf } from "@/lib/labels/describe";
import type { Entry, Label } from "@/lib/labels/label";
import { SECTIONS_PLACE } from "@/lib/labels/places";
import { fitLabel } from "@/lib/labels/refit";
import type { Schema } from "@/lib/schema/schema";
import { withMisfitsReopened } from "./misfits";

const contentOf = (entry: Entry | null) => entry && [textOf(entry.value), entry.rows, entry.sections];

/** Whether a stored entry is one that was seen, though a change of fields may have retyped or reopened it. */
const isAsSeen = (stored: Entry | null, seen: Entry | null): boolean =>
  isEqual(contentOf(stored), contentOf(seen)) && (stored?.state === seen?.state || stored?.state === "drafted");

/**
 * Changes that were made against other fields, oldest first, as one list for the fields and the label of now. Both what
 * they began from and what they make are refitted as the stored label was, so the refit is no conflict.
 */
export function rebased(schema: Schema, label: Label, changes: Change[]): Change[] {
  const steps = groupBy(changes, ({ place }) => place);
  const joined = joinChanges([], changes);
  const cuts: Label = label[SECTIONS_PLACE] ? { [SECTIONS_PLACE]: label[SECTIONS_PLACE] } : {};
  const undone = joined.map((change) => ({ ...change, after: change.before }));
  const [was, is] = [undone, joined].map((side) => fitLabel(schema, applyChanges(cuts, side)));
  const added = union(Object.keys(was), Object.keys(is)).filter((place) => place !== SECTIONS_PLACE);

  const refitted = union(Object.keys(steps), added).map((place) => {
    const stored = label[place] ?? null;
    // Any of the changes may have arrived without its answer coming back.
    const seen = [was[place] ?? null, ...(steps[place] ?? []).flatMap(({ before, after }) => [before, after])];
    const before = seen.some((entry) => isAsSeen(stored, entry)) ? stored : seen[0];
    // What has no place in the new fields is sent as it is, so that the history has it.
    return { place, before, after: is[place] ?? steps[place]?.at(-1)?.after ?? null };
  });
  return withMisfitsReopened(schema, label, refitted);
}
