import { isEqual, isPlainObject, union } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import type { Schema } from "./schema";

type Item = { id: string; name: string };
type Sides<Value> = [base: Value, mine: Value, theirs: Value];

const idsOf = (items: Item[]) => items.map(({ id }) => id);

/** Fields or classes are paired by id. They come in my order if I changed it, and otherwise in theirs. */
function mergeItems(sides: Sides<Item[]>): Item[] {
  const [base, mine, theirs] = sides.map(idsOf);
  return (isEqual(base, mine) ? union(theirs, mine) : union(mine, theirs)).flatMap((id) => {
    const versions = sides.map((items) => items.find((item) => item.id === id)) as Sides<Item | undefined>;
    return (merge(versions, `“${versions.find(Boolean)?.name}”`) as Item | undefined) ?? [];
  });
}

function merge(sides: Sides<unknown>, subject: string): unknown {
  const [base, mine, theirs] = sides;
  if (isEqual(base, mine)) return theirs;
  if (isEqual(base, theirs) || isEqual(mine, theirs)) return mine;
  if (!sides.every(isPlainObject)) throw clash(subject);
  const objects = sides as Record<string, unknown>[];
  // Settings belong to a kind or a method, so a change of one is never mixed with another person's settings.
  if (new Set(objects.map(({ kind, method }) => kind ?? method)).size > 1) throw clash(subject);
  const keys = union(Object.keys(mine as object), Object.keys(theirs as object));
  return Object.fromEntries(
    keys.flatMap((key) => {
      const values = objects.map((side) => side[key]) as Sides<unknown>;
      const isItems = key === "fields" || key === "classes";
      const merged = isItems ? mergeItems(values as Sides<Item[]>) : merge(values, subject);
      return merged === undefined ? [] : [[key, merged]];
    }),
  );
}

const clash = (subject: string) =>
  new DocTuneError("conflict", `Someone else changed ${subject} meanwhile, in another way than you did.`);

/** My edit of `base` together with another person's. It fails if both changed the same thing differently. */
export const mergeSchemas = (base: Schema, mine: Schema, theirs: Schema): Schema =>
  merge([base, mine, theirs], "the job or its comparison") as Schema;
