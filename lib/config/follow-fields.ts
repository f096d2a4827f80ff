import { isEqual } from "es-toolkit";
import { unset } from "es-toolkit/compat";
import { counterpart } from "@/lib/schema/adopt-ids";
import { mapFields } from "@/lib/schema/map-fields";
import { type Field, type Schema, withoutRules } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { referenceProblems } from "./check-references";
import { type Config, withoutLearned } from "./config";
import { parseFormula, pathsIn, withPaths } from "./formula";
import { withoutFoundRules } from "./found-rules";

/** A field that both schemas have, with its path in each. */
type Match = { old: Field; field: Field; from: string; to: string };

function* matchesUnder({ old, field, from, to }: Match): Generator<Match> {
  yield { old, field, from, to };
  if (old.kind === "group" && field.kind === "group") yield* matchesAmong(old.fields, field.fields, from, to);
  if (old.kind === "list" && field.kind === "list") {
    yield* matchesUnder({ old: old.item, field: field.item, from: itemPath(from), to: itemPath(to) });
  }
}

function* matchesAmong(olds: Field[], fields: Field[], from: string, to: string): Generator<Match> {
  for (const old of olds) {
    const field = counterpart(old, olds, fields);
    if (field) yield* matchesUnder({ old, field, from: childPath(from, old.name), to: childPath(to, field.name) });
  }
}

/** The record under its new keys, without the entries whose key has none. */
function renameKeys<Value>(record: Record<string, Value>, names: Map<string, string>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record).flatMap(([key, value]) => (names.has(key) ? [[names.get(key), value]] : [])),
  );
}

/** Rewrites the formulas in place. One that reads a value that is gone is dropped. */
function followFormulas({ extract, finish }: Config, values: Map<string, string>): void {
  const follow = (formula: string) =>
    pathsIn(parseFormula(formula)).every((path) => values.has(path))
      ? withPaths(formula, (path) => values.get(path) ?? path)
      : undefined;
  if (extract.relations?.rules) extract.relations.rules = extract.relations.rules.flatMap((rule) => follow(rule) ?? []);
  if (!finish) return;
  for (const settings of Object.values(finish.fields)) {
    const compute = settings.compute && follow(settings.compute);
    if (compute) settings.compute = compute;
    else delete settings.compute;
  }
  for (const [name, check] of Object.entries(finish.checks)) {
    const rule = follow(check.rule);
    if (rule) check.rule = rule;
    else delete finish.checks[name];
  }
}

/**
 * A config's settings for another version of its schema, to be fitted afresh. Each setting follows its field or class
 * through a rename, and goes if that was removed or no longer takes it. The config's own descriptions stay.
 */
export function followFields(given: Config, next: Schema): Config {
  const schema = withoutRules(next);
  if (isEqual(given.schema, schema)) return given;
  const classes = given.schema.classes.flatMap((old, _, olds) => {
    const now = counterpart(old, olds, schema.classes);
    return now ? [{ old, now }] : [];
  });
  const matches = [
    ...matchesAmong(given.schema.fields, schema.fields, "", ""),
    ...classes.flatMap(({ old, now }) => [
      ...matchesAmong(old.fields, now.fields, childPath("", old.name), childPath("", now.name)),
    ]),
  ];
  const pathsOf = (some: Match[]) => new Map(some.map(({ from, to }) => [from, to]));
  const paths = pathsOf(matches);
  const values = pathsOf(matches.filter(({ field }) => field.kind !== "list" && field.kind !== "group"));

  const config = structuredClone(withoutFoundRules(withoutLearned(given)));
  const { extract, classify, split, finish, assess } = config;
  const descriptions = new Map(matches.map(({ old, to }) => [to, old.description]));
  const described = <Item>(item: Item, description?: string): Item => (description ? { ...item, description } : item);
  config.schema = mapFields(schema, (field, path) => described(field, descriptions.get(path)));
  config.schema.classes = config.schema.classes.map((each) =>
    described(each, classes.find(({ now }) => now.id === each.id)?.old.description),
  );
  extract.fields = renameKeys(extract.fields, paths);
  if (assess) assess.thresholds = renameKeys(assess.thresholds, paths);
  if (finish) finish.fields = renameKeys(finish.fields, values);
  if (split.whenChanges) split.whenChanges = paths.get(split.whenChanges) ?? split.whenChanges;
  if (classify.classes) {
    classify.classes = renameKeys(classify.classes, new Map(classes.map(({ old, now }) => [old.name, now.name])));
  }
  followFormulas(config, values);
  // What is left are settings that a field's new kind does not take.
  for (const { path } of [...referenceProblems(config)]) unset(config, path);
  return config;
}
