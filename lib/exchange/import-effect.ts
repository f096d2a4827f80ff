import { isEqual } from "es-toolkit";
import { changesBetween } from "@/lib/labels/changes";
import { describeEntry, describePlace } from "@/lib/labels/describe";
import { isSettled, type Label } from "@/lib/labels/label";
import { mergeImported } from "@/lib/labels/merge-imported";
import { entriesAt, placesToConfirm } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";

/** What laying an imported label over a document's own does: how many values go in, and which labels they replace. */
export function effectOfImport(schema: Schema, own: Label, imported: Label) {
  const { label, kept } = mergeImported(schema, own, imported);
  const changes = changesBetween(own, label);
  const written = placesToConfirm(schema, label).filter(
    (place) =>
      isSettled(label[place]) &&
      !isEqual(Object.fromEntries(entriesAt(own, place)), Object.fromEntries(entriesAt(label, place))),
  );
  const values = written.flatMap((place) => entriesAt(label, place)).filter(([, { rows }]) => !rows?.length).length;
  const replaced = written
    .filter((place) => isSettled(own[place]))
    .map((place) => ({
      field: describePlace(schema, place),
      before: describeEntry(schema, place, own[place]),
      after: describeEntry(schema, place, label[place]),
    }));
  return { changes, values, replaced, kept };
}
