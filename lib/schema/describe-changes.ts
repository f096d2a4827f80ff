import { isEqual, omit } from "es-toolkit";
import { fieldsWithin } from "./check-schema";
import type { DocumentClass, Field, Schema } from "./schema";

type Item = Field | DocumentClass;

const itemsWithin = (item: Item): Field[] => ("kind" in item ? fieldsWithin(item) : item.fields);

/** A list's kind is that of its items too. */
const kindOf = (item: Item): string =>
  "kind" in item ? (item.kind === "list" ? `list of ${kindOf(item.item)}` : item.kind) : "class";

function settingsOf(item: Item): object {
  const own = omit(item as Record<string, unknown>, ["id", "name", "fields"]);
  return "item" in item ? { ...own, item: settingsOf(item.item) } : own;
}

function* changesAmong(before: Item[], after: Item[]): Generator<string> {
  for (const { id, name } of before) if (!after.some((item) => item.id === id)) yield `Removed “${name}”`;
  for (const item of after) {
    const old = before.find(({ id }) => id === item.id);
    if (!old) {
      yield `Added “${item.name}”`;
      continue;
    }
    if (old.name !== item.name) yield `Renamed “${old.name}” to “${item.name}”`;
    if (kindOf(old) !== kindOf(item)) yield `Changed the kind of “${item.name}”`;
    else if (!isEqual(settingsOf(old), settingsOf(item))) yield `Changed the settings of “${item.name}”`;
    yield* changesAmong(itemsWithin(old), itemsWithin(item));
  }
}

/** How two versions of a schema differ, a phrase for each change. */
export function describeChanges(before: Schema, after: Schema): string[] {
  const changes = [
    ...(before.task === after.task ? [] : ["Changed the job"]),
    ...(isEqual(before.compare, after.compare) ? [] : ["Changed how values are compared"]),
    ...changesAmong(before.fields, after.fields),
    ...changesAmong(before.classes, after.classes),
  ];
  return changes.length > 0 || isEqual(before, after) ? changes : ["Changed the order"];
}
