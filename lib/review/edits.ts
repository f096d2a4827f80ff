import { omit } from "es-toolkit";
import { type Change, changesTo, type LoggedChange } from "@/lib/labels/changes";
import type { Entry, Label } from "@/lib/labels/label";
import { childPlace, columnsOf, entriesAt, isWithin, placesToConfirm, SECTIONS_PLACE } from "@/lib/labels/places";
import { fitValue } from "@/lib/labels/typed-values";
import type { ListField, Schema, ValueField } from "@/lib/schema/schema";
import { isBlank, type Scalar } from "@/lib/values/json";
import { withMisfitsReopened } from "./misfits";
import { fitText } from "./typed-text";

/** What an edit makes of some places. Null makes one unlabelled again. */
export type Entries = Record<string, Entry | null>;

/** The label as the reviewer shows it: the draft fills each field that nobody has touched. */
export function withDraft(schema: Schema, label: Label, draft: Label): Label {
  const cuts = label[SECTIONS_PLACE] ? label : draft;
  const untouched = placesToConfirm(schema, cuts).filter((place) => !label[place] && draft[place]);
  if (untouched.length === 0) return label;
  return { ...label, ...Object.fromEntries(untouched.flatMap((place) => entriesAt(draft, place))) };
}

/** The field, or the outermost table, that a place lies in. */
export const ownerOf = (schema: Schema, shown: Label, place: string): string | undefined =>
  placesToConfirm(schema, shown).findLast((outer) => isWithin(place, outer));

/** Whether a person has entered a field's value, or any of a table's cells or rows. */
export const isChangedByHand = (shown: Label, place: string): boolean =>
  entriesAt(shown, place).some(([, { origin }]) => origin === "person");

/** An entry after a person has changed it. It waits to be confirmed, and an open question stays open. */
export function edited(entry: Entry | undefined, content: Partial<Entry>): Entry {
  const kept = entry && omit(entry, entry.origin === "draft" ? ["confidence", "source"] : ["confidence"]);
  const state = entry?.state === "unclear" ? "unclear" : "drafted";
  return { value: null, ...kept, state, origin: "person", ...content };
}

/**
 * An edit with all that follows from it. A drafted table is taken into the label whole as soon as any of it is
 * touched, and a confirmed one has to be confirmed again once a cell has changed.
 */
function completeEdit(schema: Schema, label: Label, shown: Label, entries: Entries): Entries {
  const owners = placesToConfirm(schema, shown).reverse();
  const touched = new Set(
    Object.keys(entries).flatMap((place) => owners.find((outer) => isWithin(place, outer)) ?? []),
  );
  const implied: Entries = {};
  for (const owner of touched) {
    if (entries[owner] === null) continue;
    if (!label[owner]) Object.assign(implied, Object.fromEntries(entriesAt(shown, owner)));
    if (!entries[owner] && shown[owner]?.state === "confirmed") implied[owner] = { ...shown[owner], state: "drafted" };
    // A section's values mean nothing without the cuts that they were entered under.
    if (shown[SECTIONS_PLACE] && !label[SECTIONS_PLACE]) implied[SECTIONS_PLACE] ??= shown[SECTIONS_PLACE];
  }
  return { ...implied, ...entries };
}

/**
 * What is saved for an edit. Confirming a table sends its unchanged cells too, so that the server can tell whether they
 * are still those that were seen.
 */
export function changesOfEdit(schema: Schema, label: Label, shown: Label, entries: Entries): Change[] {
  const complete = completeEdit(schema, label, shown, entries);
  const changes = changesTo(label, complete);
  const confirmsTable = changes.some(({ after }) => after?.rows && after.state === "confirmed");
  const all = () => Object.entries(complete).map(([place, after]) => ({ place, before: label[place] ?? null, after }));
  return withMisfitsReopened(schema, label, confirmsTable ? all() : changes);
}

/** A cell that was typed while someone else confirmed its table has not been seen by them, so it reopens the table. */
export function withTablesReopened(schema: Schema, label: Label, changes: LoggedChange[]): LoggedChange[] {
  const named = new Set(changes.map(({ place }) => place));
  const typed = changes.filter(({ after, setAside }) => after?.state === "drafted" && !setAside);
  const reopened = placesToConfirm(schema, label).filter(
    (table) =>
      label[table]?.rows &&
      label[table].state === "confirmed" &&
      !named.has(table) &&
      typed.some(({ place }) => isWithin(place, table)),
  );
  return [
    ...changes,
    ...changesTo(label, Object.fromEntries(reopened.map((table) => [table, { ...label[table], state: "drafted" }]))),
  ];
}

export const cleared = (shown: Label, place: string): Entries =>
  Object.fromEntries(entriesAt(shown, place).map(([inner]) => [inner, null]));

/** Blank on the form, or illegible. */
export function withoutValue(shown: Label, place: string, state: Entry["state"], isList: boolean) {
  const reason = shown[place]?.reason;
  const entry: Entry = { state, value: null, origin: "person", ...(isList && { rows: [] }), ...(reason && { reason }) };
  return { entry, entries: { ...cleared(shown, place), [place]: entry } };
}

/** A value that cannot be confirmed as it stands. `problem` reads on from "This value". */
export type Misfit = { place: string; problem: string; readings?: Scalar[] };

/** Confirms a value or a whole table. Typed text becomes the field's type, and empty rows are dropped. */
export function confirmed(shown: Label, place: string, field: ValueField | ListField) {
  const entries: Entries = {};
  const misfits: Misfit[] = [];

  function settle(at: string, inner: ValueField | ListField): boolean {
    const entry: Entry = shown[at] ?? { state: "drafted", value: null, origin: "person" };
    if (inner.kind === "list") {
      const rows = (entry.rows ?? []).filter((row) => {
        const cells = columnsOf(inner).map((column) => ({ ...column, place: childPlace(at, row) + column.place }));
        const isFilled = cells.map((cell) => settle(cell.place, cell.field)).includes(true);
        if (!isFilled) for (const cell of cells) entries[cell.place] = null;
        return isFilled;
      });
      entries[at] = { ...entry, value: null, rows };
      return rows.length > 0;
    }
    const isTyped = (entry.origin !== "import" || entry.state === "drafted") && typeof entry.value === "string";
    const fitted = isTyped ? fitText(inner, String(entry.value)) : fitValue(inner, entry.value);
    if ("problem" in fitted) misfits.push({ place: at, ...fitted });
    else entries[at] = { ...omit(entry, ["rows"]), ...fitted };
    return !isBlank(entry.value) || entry.state === "illegible";
  }

  settle(place, field);
  if (misfits.length > 0) return { misfit: misfits[0] };
  const entry = entries[place] as Entry;
  return {
    entries: {
      ...entries,
      [place]: { ...entry, state: entry.state === "illegible" ? "illegible" : "confirmed" },
    } as Entries,
  };
}
