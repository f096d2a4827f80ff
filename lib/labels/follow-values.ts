import { isEqual, pick, pickBy } from "es-toolkit";
import { counterpart } from "@/lib/schema/adopt-ids";
import { type Field, type Schema, withoutRules } from "@/lib/schema/schema";
import { hasOwnFields, hasSections } from "@/lib/schema/tasks";
import { isJsonObject, type Json, type JsonObject, toPointer, valueAt } from "@/lib/values/json";
import { fitValue } from "./typed-values";

/** Plain values, and what is known of each by its JSON Pointer. */
type Output<Detail> = { values: JsonObject; details: Record<string, Detail> };

/** One thing as the two schemas have it. */
type Pair<Each> = { from: Each; to: Each };

const typeOf = (field: Field) => pick(field as Record<string, unknown>, ["kind", "type", "format"]);

const below = (at: Pair<string>, from: (string | number)[], to = from): Pair<string> => ({
  from: at.from + toPointer(from),
  to: at.to + toPointer(to),
});

class Follower<Detail> {
  readonly details: Record<string, Detail> = {};

  constructor(private readonly given: Record<string, Detail>) {}

  fields({ from, to }: Pair<Field[]>, values: JsonObject, at: Pair<string>): JsonObject {
    const entries = from.flatMap((field) => {
      const next = counterpart(field, from, to);
      const value = valueAt(values, [field.name]);
      if (!next || value === undefined) return [];
      return [[next.name, this.field({ from: field, to: next }, value, below(at, [field.name], [next.name]))]];
    });
    return Object.fromEntries(entries);
  }

  private field({ from, to }: Pair<Field>, value: Json, at: Pair<string>): Json {
    if (this.given[at.from]) this.details[at.to] = this.given[at.from];
    if (value === null) return value;
    if (from.kind === "list" && Array.isArray(value)) {
      if (to.kind === "list")
        return value.map((item, row) => this.field({ from: from.item, to: to.item }, item, below(at, [row])));
      return value.length > 1 ? value : this.field({ from: from.item, to }, value[0] ?? null, below(at, [0], []));
    }
    if (to.kind === "list") return [this.field({ from, to: to.item }, value, below(at, [], [0]))];
    if (from.kind === "group" && to.kind === "group" && isJsonObject(value))
      return this.fields({ from: from.fields, to: to.fields }, value, at);
    if (to.kind === "group" || typeof value === "object" || isEqual(typeOf(from), typeOf(to))) return value;
    const fitted = fitValue(to, value);
    return "value" in fitted ? fitted.value : value;
  }
}

/**
 * A prediction or a truth in another version of its schema. Each value follows its field through a rename, and takes
 * a new type as a label does. The values of fields that the other version lacks are left out.
 */
export function followValues<Detail>(schemas: Pair<Schema>, { values, details }: Output<Detail>): Output<Detail> {
  const { from, to } = schemas;
  if (isEqual(withoutRules(from), withoutRules(to))) return { values, details };
  const follower = new Follower(details);
  const top = { from: "", to: "" };
  if (hasOwnFields(from)) {
    return { values: follower.fields({ from: from.fields, to: to.fields }, values, top), details: follower.details };
  }

  /** A classified document, or a section. */
  function followClassed(classed: JsonObject, at: Pair<string>): JsonObject {
    const own = from.classes.find(({ name }) => name === classed.class);
    const next = own && counterpart(own, from.classes, to.classes);
    if (!next) return classed;
    const fields =
      isJsonObject(classed.fields) &&
      follower.fields({ from: own.fields, to: next.fields }, classed.fields, below(at, ["fields"]));
    return { ...classed, class: next.name, ...(fields && { fields }) };
  }
  if (!hasSections(from) || !Array.isArray(values.sections)) return { values: followClassed(values, top), details };
  const sections = values.sections.map((section, index) =>
    isJsonObject(section) ? followClassed(section, below(top, ["sections", index])) : section,
  );
  const ofCuts = pickBy(details, (_, pointer) => !/^\/sections\/\d+\/fields\//.test(pointer)) as typeof details;
  return { values: { sections }, details: { ...ofCuts, ...follower.details } };
}
