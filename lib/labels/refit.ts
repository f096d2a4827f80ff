import { isEqual, union } from "es-toolkit";
import type { ListField, Schema, ValueField } from "@/lib/schema/schema";
import { hasOneClass } from "@/lib/schema/tasks";
import { labelCells } from "./cells";
import { applyChanges, changesBetween } from "./changes";
import type { Entry, Label } from "./label";
import { CLASS_PLACE, childPlace, entriesAt, isWithin, SECTIONS_PLACE, slotsOf } from "./places";
import { fitValue } from "./typed-values";

/** A label as people gave it, and as it was rewritten to fit other fields. */
export type Refit = { given: Label; fitted: Label };

const asDraft = (entry: Entry): Entry => (entry.state === "confirmed" ? { ...entry, state: "drafted" } : entry);

/** A document of a removed class is unlabelled again. A packet keeps its cuts, as a draft. */
function fitClasses({ task, classes }: Schema, label: Label): void {
  const isRemoved = (classId: unknown) => classId !== null && !classes.some(({ id }) => id === classId);
  if (hasOneClass({ task }) && label[CLASS_PLACE] && isRemoved(label[CLASS_PLACE].value)) delete label[CLASS_PLACE];
  const cuts = label[SECTIONS_PLACE];
  if (!cuts?.sections?.some(({ classId }) => isRemoved(classId))) return;
  const sections = cuts.sections.map((each) => (isRemoved(each.classId) ? { ...each, classId: null } : each));
  label[SECTIONS_PLACE] = asDraft({ ...cuts, sections });
}

/** The entries of a field in its present shape: a value, a list of values or a table. Undefined if they have it. */
function reshaped(label: Label, place: string, field: ValueField | ListField): Label | undefined {
  const { rows, ...entry } = label[place];
  const isTable = field.kind === "list" && field.item.kind === "group";
  if (!rows) {
    if (field.kind !== "list" || entry.value === null) return undefined;
    if (isTable) return {};
    const list = { state: entry.state, origin: entry.origin, value: null, rows: ["r1"] };
    return { [place]: list, [childPlace(place, "r1")]: entry };
  }
  const items = rows.flatMap((row) => label[childPlace(place, row)] ?? []);
  if (isTable) return items.length > 0 ? {} : undefined;
  const wasTable = items.length === 0 && entriesAt(label, place).length > 1 && rows.length > 0;
  if (wasTable) return {};
  if (field.kind === "list") return undefined;
  if (items.length > 1) return { [place]: asDraft({ ...entry, value: items.map(({ value }) => value).join("; ") }) };
  const [item = entry] = items;
  return { [place]: { ...item, state: item.state === "illegible" ? item.state : entry.state } };
}

/**
 * A label in fields that may have changed kind. A value that still fits takes its new type, and one that does not
 * becomes a draft, for a person to look at again. The entries of a removed field stay, unseen, in case it returns.
 */
export function fitLabel(schema: Schema, given: Label): Label {
  const label = { ...given };
  fitClasses(schema, label);
  for (const { place, field } of slotsOf(schema, label)) {
    const entries = label[place] && reshaped(label, place, field);
    if (!entries) continue;
    for (const [inner] of entriesAt(label, place)) delete label[inner];
    Object.assign(label, entries);
  }
  for (const { place, field, entry, slot } of labelCells(schema, label)) {
    const fitted = fitValue(field, entry.value);
    if ("value" in fitted) label[place] = { ...label[place], value: fitted.value };
    else label[slot.place] = asDraft(label[slot.place]);
  }
  return label;
}

/** Takes a refit back, except where a person has edited the label since. */
function undoRefit(label: Label, { given, fitted }: Refit): Label {
  const edited = changesBetween(fitted, label).map(({ place }) => place);
  const lists = union(listsOf(given), listsOf(fitted));
  const editedLists = lists.filter((list) => edited.some((place) => isWithin(place, list)));
  const undone = changesBetween(fitted, given).filter(({ place, before, after }) => {
    if (edited.includes(place) || editedLists.includes(place)) return false;
    // An edited list keeps its rows, and only its other cells go back.
    return (before && after) || !editedLists.some((list) => isWithin(place, list));
  });
  return applyChanges(label, undone);
}

const listsOf = (label: Label): string[] => Object.keys(label).filter((place) => label[place].rows);

/**
 * A label after a change of fields, and what to remember for the next one. Each refit starts from what people gave,
 * so changing the fields back, at once or by way of others, brings the label back whole.
 */
export function refitLabel(schema: Schema, label: Label, last: Refit | null): { label: Label; refit: Refit | null } {
  const given = last ? undoRefit(label, last) : label;
  const fitted = fitLabel(schema, given);
  return { label: fitted, refit: isEqual(given, fitted) ? null : { given, fitted } };
}
