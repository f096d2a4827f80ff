import { union } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { labelCells } from "./cells";
import { describeEntry, describePlace } from "./describe";
import { isSettled, type Label } from "./label";
import { placesToConfirm } from "./places";

/**
 * `hidden`: it is no longer shown, exported or scored. `reopened`: it does not fit, and becomes a draft.
 * `rewritten`: it is written another way. `restored`: it was hidden or reopened, and is back.
 */
export const OUTCOMES = ["hidden", "reopened", "rewritten", "restored"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What a change of fields does to one settled value. `before` and `after` are in words. */
export type Effect = { field: string; outcome: Outcome; before: string; after: string };

type View = { schema: Schema; label: Label };
type Shown = { field: string; text: string; value: unknown; isSettled: boolean };

/** Every value that a person sees. The first value of a plain list stands in the list's place, as a single value does. */
function shownValues({ schema, label }: View): Map<string, Shown> {
  const shown = new Map<string, Shown>();
  const add = (key: string, place: string, slot: string) =>
    shown.set(key, {
      field: describePlace(schema, place),
      text: describeEntry(schema, place, label[place]),
      value: label[place].value,
      isSettled: isSettled(label[slot]),
    });
  if (!hasOwnFields(schema)) {
    const [place] = placesToConfirm(schema, label);
    if (label[place]) add(place, place, place);
  }
  for (const { place, slot } of labelCells(schema, label)) {
    const isFirst = place === `${slot.place}/${label[slot.place].rows?.[0]}`;
    add(isFirst ? slot.place : place, place, slot.place);
  }
  return shown;
}

function outcomeOf(was: Shown | undefined, is: Shown | undefined): Outcome | undefined {
  if (!was?.isSettled) return is?.isSettled ? "restored" : undefined;
  if (!is) return "hidden";
  if (!is.isSettled) return "reopened";
  return was.text === is.text || was.value === is.value ? undefined : "rewritten";
}

/** What people would see happen to one label's settled values. */
export function refitEffects(before: View, after: View): Effect[] {
  const [old, next] = [before, after].map(shownValues);
  return union([...old.keys()], [...next.keys()]).flatMap((place) => {
    const [was, is] = [old.get(place), next.get(place)];
    const outcome = outcomeOf(was, is);
    const field = (is ?? was)?.field ?? "";
    return outcome ? [{ field, outcome, before: was?.text ?? "", after: is?.text ?? "" }] : [];
  });
}
