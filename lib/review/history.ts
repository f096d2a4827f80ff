import { joinChanges, type LoggedChange } from "@/lib/labels/changes";

export type Sitting = { number: number; author: string | null; createdAt: string; changes: LoggedChange[] };

const PAUSE_MILLISECONDS = 5 * 60_000;

/**
 * Joins revisions, given newest first, so that the history reads by values and not by autosaves. A value that was
 * once confirmed, or set aside, always keeps a line of its own.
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
      ![...last.changes, ...revision.changes].some(({ setAside }) => setAside);
    if (continues)
      sittings[sittings.length - 1] = { ...revision, changes: joinChanges(last.changes, revision.changes) };
    else sittings.push(revision);
  }
  return sittings.reverse();
}
