import { difference, groupBy, isEmptyObject } from "es-toolkit";
import { joinChanges, type LoggedChange } from "@/lib/labels/changes";
import type { Entry, Label } from "@/lib/labels/label";
import { childPlace, isWithin } from "@/lib/labels/places";
import { isBlank } from "@/lib/values/json";
import { type Entries, edited } from "./edits";

export type Sitting = { number: number; author: string | null; createdAt: string; changes: LoggedChange[] };

const PAUSE_MILLISECONDS = 5 * 60_000;

const removedRowsOf = ({ before, after, setAside }: LoggedChange): string[] =>
  setAside ? [] : difference(before?.rows ?? [], after?.rows ?? []);

/**
 * Joins revisions, given newest first, so that the history reads by values and not by autosaves. A value that was
 * once confirmed, set aside or removed with its row always keeps a line of its own.
 */
export function sittingsOf(revisions: Sitting[]): Sitting[] {
  const sittings: Sitting[] = [];
  for (const revision of revisions.toReversed()) {
    const last = sittings.at(-1);
    const final = new Set(last?.changes.filter(({ after }) => after?.state === "confirmed").map(({ place }) => place));
    const continues =
      last?.author === revision.author &&
      Date.parse(revision.createdAt) - Date.parse(last.createdAt) < PAUSE_MILLISECONDS &&
      !revision.changes.some(({ place }) => final.has(place)) &&
      ![...last.changes, ...revision.changes].some((change) => change.setAside || removedRowsOf(change).length > 0);
    if (continues)
      sittings[sittings.length - 1] = { ...revision, changes: joinChanges(last.changes, revision.changes) };
    else sittings.push(revision);
  }
  return sittings.reverse();
}

/** `index` is where the row stood, and each of its cells has its place from the row's own on. */
export type RemovedRow = { id: string; index: number; cells: [string, Entry][] };

/** The rows that one of a sitting's changes took out of a table. Empty ones are not worth putting back. */
export function removedRows({ changes }: Sitting, table: LoggedChange): RemovedRow[] {
  const gone = new Set(removedRowsOf(table));
  if (gone.size === 0) return [];
  const cleared = changes.filter(({ place, after }) => !after && isWithin(place, table.place));
  const byRow = groupBy(cleared, ({ place }) => place.slice(table.place.length + 1).split("/")[0]);
  return (table.before?.rows ?? []).flatMap((id, index) => {
    const start = childPlace(table.place, id).length;
    const cells = (byRow[id] ?? []).map(({ place, before }): [string, Entry] => [place.slice(start), before as Entry]);
    return gone.has(id) && cells.some(([, { value }]) => !isBlank(value)) ? [{ id, index, cells }] : [];
  });
}

/**
 * Puts rows back where they stood, or gives nothing if they are all there. A row's id may have gone to another row since,
 * so each returns under an id that is made from the sitting's number.
 */
export function withRowsPutBack(
  shown: Label,
  table: string,
  removed: RemovedRow[],
  { number }: Sitting,
): Entries | null {
  const rows = [...(shown[table]?.rows ?? [])];
  const entries: Entries = {};
  for (const { id, index, cells } of removed) {
    const newId = `${id}-${number}`;
    const isUndone = cells.every(([end, { value }]) => shown[childPlace(table, id) + end]?.value === value);
    if (isUndone || rows.includes(newId)) continue;
    rows.splice(index, 0, newId);
    for (const [end, entry] of cells) entries[childPlace(table, newId) + end] = entry;
  }
  return isEmptyObject(entries) ? null : { ...entries, [table]: edited(shown[table], { rows }) };
}
