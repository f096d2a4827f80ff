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
  for (const { id, name } of before) if (!after.some((item) => item.id === id)) yield `“${name}” was removed.`;
  for (const item of after) {
    const old = before.find(({ id }) => id === item.id);
    if (!old) {
      yield `“${item.name}” was added.`;
      continue;
    }
    if (old.name !== item.name) yield `“${old.name}” was renamed “${item.name}”.`;
    if (kindOf(old) !== kindOf(item)) yield `The kind of “${item.name}” changed.`;
    else if (!isEqual(settingsOf(old), settingsOf(item)))
      yield `The description, format or scoring of “${item.name}” changed.`;
    yield* changesAmong(itemsWithin(old), itemsWithin(item));
  }
}

/** How two versions of a schema differ, a sentence for each change. */
export function describeChanges(before: Schema, after: Schema): string[] {
  const changes = [
    ...(before.task === after.task ? [] : ["The job changed."]),
    ...(isEqual(before.compare, after.compare) ? [] : ["The usual way of comparing values changed."]),
    ...changesAmong(before.fields, after.fields),
    ...changesAmong(before.classes, after.classes),
  ];
  return changes.length > 0 || isEqual(before, after) ? changes : ["The order changed."];
}
