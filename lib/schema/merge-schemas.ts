import { isEqual, isPlainObject, union } from "es-toolkit";
import type { Schema } from "./schema";

type Item = { id: string; name: string };
type Sides<Value> = [base: Value, mine: Value, theirs: Value];

/** Fields or classes are paired by id. They come in my order if I changed it, and otherwise in theirs. */
function mergeItems(sides: Sides<Item[]>, clashes: Set<string>): Item[] {
  const [base, mine, theirs] = sides.map((items) => items.map(({ id }) => id));
  return (isEqual(base, mine) ? union(theirs, mine) : union(mine, theirs)).flatMap((id) => {
    const versions = sides.map((items) => items.find((item) => item.id === id)) as Sides<Item | undefined>;
    return (merge(versions, `“${versions.findLast(Boolean)?.name}”`, clashes) as Item | undefined) ?? [];
  });
}

/** Settings belong to a kind or a method, so a change of one is never mixed with another person's settings. */
const areAlike = (sides: unknown[]): sides is Record<string, unknown>[] =>
  sides.every(isPlainObject) && new Set(sides.map((side) => side.kind ?? side.method)).size === 1;

function merge(sides: Sides<unknown>, subject: string, clashes: Set<string>): unknown {
  const [base, mine, theirs] = sides;
  if (isEqual(base, mine)) return theirs;
  if (isEqual(base, theirs) || isEqual(mine, theirs)) return mine;
  const objects: unknown[] = sides;
  if (!areAlike(objects)) {
    clashes.add(subject);
    return mine;
  }
  const entries = union(Object.keys(objects[1]), Object.keys(objects[2])).map((key) => {
    const values = objects.map((side) => side[key]) as Sides<unknown>;
    const isItems = key === "fields" || key === "classes";
    return [key, isItems ? mergeItems(values as Sides<Item[]>, clashes) : merge(values, subject, clashes)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** My edit of `base` together with another person's. `clashes` names what both changed differently: there mine stands. */
export function mergeSchemas(base: Schema, mine: Schema, theirs: Schema): { schema: Schema; clashes: string[] } {
  const clashes = new Set<string>();
  const schema = merge([base, mine, theirs], "the job or its comparison", clashes) as Schema;
  return { schema, clashes: [...clashes] };
}
