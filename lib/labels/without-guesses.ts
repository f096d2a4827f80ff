import { omit, omitBy } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import { labelCells } from "./cells";
import type { Label } from "./label";
import { isWithin } from "./places";

/** Clearing a value that is wrong four times in five takes longer than starting from a blank. */
const LEAST_FILLED_IN = 0.2;

/** A draft with its wild guesses left blank, and without the rows that held nothing else. The blanks keep their low confidence. */
export function withoutGuesses(schema: Schema, draft: Label): Label {
  const cells = labelCells(schema, draft).filter(({ entry }) => entry.value !== null);
  const guesses = new Set(cells.filter(({ entry }) => (entry.confidence ?? 1) < LEAST_FILLED_IN));
  let label = { ...draft };
  for (const { place, entry } of guesses) label[place] = { ...omit(entry, ["source"]), value: null };
  for (const list of new Set([...guesses].map(({ slot }) => slot.place))) {
    const rowOf = (place: string) => place.slice(list.length + 1).split("/")[0];
    const inList = cells.filter(({ slot }) => slot.place === list);
    const filled = new Set(inList.filter((cell) => !guesses.has(cell)).map(({ place }) => rowOf(place)));
    const rows = label[list].rows?.filter((row) => filled.has(row));
    if (!rows) continue;
    const isDropped = (place: string) => place !== list && isWithin(place, list) && !filled.has(rowOf(place));
    label = { ...(omitBy(label, (_, place) => isDropped(place)) as Label), [list]: { ...label[list], rows } };
  }
  return label;
}
