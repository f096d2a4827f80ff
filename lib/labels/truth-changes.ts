import { isEqual, union } from "es-toolkit";
import type { Field, Schema } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { type Json, type JsonObject, valueAt } from "@/lib/values/json";
import { CLASS_PLACE, SECTIONS_PLACE, slotsUnder } from "./places";
import type { Split } from "./split";

type Frozen = { documentId: string; split: Split; segment: string | null; truth: JsonObject };
export type Truth = { schema: Schema; documents: Frozen[] };

/** `before` or `after` is missing where the value was not confirmed. */
type ValueChange = { place: string; before?: Json; after?: Json };

export type DocumentChange = { documentId: string } & (
  | { change: "added" | "removed"; split: Split }
  | { change: "moved"; split: Split }
  | { change: "segment"; before: string | null; after: string | null }
  | ({ change: "value" } & ValueChange)
);

/** A value with ids for names, so that renaming a field or a column changes no value. */
function byIds(field: Field, value: Json | undefined): unknown {
  if (field.kind === "list" && Array.isArray(value)) return value.map((item) => byIds(field.item, item));
  if (field.kind !== "group" || !value) return value;
  const inner = field.fields.map((each) => [each.id, byIds(each, valueAt(value, [each.name]))]);
  return Object.fromEntries(inner.filter(([, each]) => each !== undefined));
}

function valuesByPlace({ task, fields }: Schema, truth: JsonObject) {
  if (hasOneClass({ task })) return new Map([[CLASS_PLACE, { value: truth.class, key: truth.class as unknown }]]);
  if (!hasOwnFields({ task }))
    return new Map([[SECTIONS_PLACE, { value: truth.sections, key: truth.sections as unknown }]]);
  return new Map(
    slotsUnder(fields).map(({ place, names, field }) => {
      const value = valueAt(truth, names);
      return [place, { value, key: byIds(field, value) }];
    }),
  );
}

export function documentChanges(before: Truth, after: Truth): DocumentChange[] {
  const [old, now] = [before, after].map(({ documents }) => new Map(documents.map((each) => [each.documentId, each])));
  return union([...old.keys()], [...now.keys()]).flatMap((documentId): DocumentChange[] => {
    const [was, is] = [old.get(documentId), now.get(documentId)];
    if (!was || !is) return [{ documentId, change: is ? "added" : "removed", split: (is ?? (was as Frozen)).split }];
    const changes: DocumentChange[] = [];
    if (was.split !== is.split) changes.push({ documentId, change: "moved", split: is.split });
    if (was.segment !== is.segment)
      changes.push({ documentId, change: "segment", before: was.segment, after: is.segment });
    const [from, to] = [valuesByPlace(before.schema, was.truth), valuesByPlace(after.schema, is.truth)];
    for (const [place, { value, key }] of to) {
      if (isEqual(from.get(place)?.key, key)) continue;
      changes.push({ documentId, change: "value", place, before: from.get(place)?.value, after: value });
    }
    return changes;
  });
}
