import { z } from "zod";
import { changeSchema } from "@/lib/labels/changes";
import { withTablesReopened } from "@/lib/review/edits";
import { setAside, withStaleSetAside } from "@/lib/review/set-aside";
import { operation } from "@/lib/server/operation";
import { documentInput } from "@/lib/server/store/documents";
import { editLabel } from "./edit-label";
import { tabSchema } from "./lease";

/**
 * Applies each change whose entry is still as its author saw it, unless another tab holds the document's lease. What
 * is not applied is set aside as the document's conflicts, until their places are named as `resolved`. Sending the same
 * changes again does no harm.
 */
export const saveLabel = operation({
  input: documentInput.extend({
    changes: z.array(changeSchema).max(100_000),
    resolved: z.array(z.string()).default([]),
    tab: tabSchema.optional(),
    /** From `getReview`. The save is refused if the fields have changed since. */
    fieldsVersion: z.string().optional(),
  }),
  needs: "label",
  async run({ changes, ...edit }, actor) {
    const { label, ...saved } = await editLabel(edit, actor, ({ schema, label, holder }) => {
      if (holder) return changes.map(setAside);
      return withTablesReopened(schema, label, withStaleSetAside(schema, label, changes));
    });
    const standing = Object.fromEntries(saved.conflicts.map(({ place }) => [place, label[place] ?? null]));
    return { ...saved, standing };
  },
});
