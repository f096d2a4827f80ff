import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { entrySchema, type Label, placeSchema } from "@/lib/labels/label";
import { columnsOf, slotsOf } from "@/lib/labels/places";
import { fieldValue } from "@/lib/labels/plain-values";
import type { RowContent } from "@/lib/review/table-edits";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { type Json, type Scalar, toPointer, valueAt } from "@/lib/values/json";
import { projectOfDocument } from "./document-project";

/** The rest of a table, going only by the rows entered so far, so a blind document stays blind. */
export const suggestRows = operation({
  input: documentInput.extend({
    place: placeSchema,
    /** The table's entries as the reviewer has them, saved or not, and in a packet its cuts. */
    entries: z.record(placeSchema, entrySchema),
  }),
  needs: "label",
  audit: VIEWED_DOCUMENT,
  async run({ place, entries, ...ids }): Promise<RowContent[]> {
    const [{ schema }, { hash }] = await Promise.all([projectOfDocument(ids), findDocument(ids, { hash: true })]);
    const { field, pages } = slotsOf(schema, entries as Label).find((slot) => slot.place === place) ?? {};
    if (field?.kind !== "list")
      throw new DocTuneError("invalid", "This field is not a table any more. Reload the page.");

    const rows = (fieldValue(entries, field, place, () => true) ?? []) as Json[];
    const part = { file: await localFile(hash), pages };
    const { value, details } = await compute().continueTable({ part, read: readSettingsSchema.parse({}), field, rows });
    return ((value ?? []) as Json[]).map((row, index) =>
      columnsOf(field).map(({ names, field: column }) => {
        if (column.kind === "list") return null;
        const { page, box } = details[toPointer([index, ...names])] ?? {};
        return {
          value: (valueAt(row, names) ?? null) as Scalar,
          origin: "draft",
          ...(page && box && { source: { page, box } }),
        };
      }),
    );
  },
});
