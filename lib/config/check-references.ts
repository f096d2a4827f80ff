import { uniq } from "es-toolkit";
import type { Field } from "@/lib/schema/schema";
import { childPath, itemPath, targetsOf } from "@/lib/schema/targets";
import { asksModel, COLUMN_SETTINGS, settingsFor } from "./extract-settings";
import { askedIn, parseFormula, pathsIn } from "./formula";
import { METHODS } from "./methods";
import type { Settings } from "./settings";

type Problem = { path: string[]; message: string };

/** The path of every single value in a field: its own, or those of a list's columns. */
function valuePaths(field: Field, path: string): string[] {
  if (field.kind === "list") return valuePaths(field.item, itemPath(path));
  return field.kind === "group" ? field.fields.flatMap((each) => valuePaths(each, childPath(path, each.name))) : [path];
}

function* unknownNames(
  names: string[],
  known: string[],
  what: string,
  path: (name: string) => string[],
): Generator<Problem> {
  for (const name of names.filter((each) => !known.includes(each))) {
    yield { path: path(name), message: `The schema has no ${what} "${name}". It has: ${known.join(", ")}.` };
  }
}

/** Whatever a config names that its schema lacks, and whatever its methods need that it does not give. */
export function* referenceProblems({ schema, extract, classify, split, finish, assess }: Settings): Generator<Problem> {
  const targets = targetsOf(schema);
  const targetPaths = targets.map(({ path }) => path);
  const values = targets.flatMap(({ field, path }) => valuePaths(field, path));
  const all = uniq([...targetPaths, ...values]);
  const keysUnder = (record: object | undefined, known: string[], what: string, ...path: string[]) =>
    unknownNames(Object.keys(record ?? {}), known, what, (name) => [...path, name]);
  const namedIn = (formula: string | undefined, ...path: string[]) =>
    unknownNames(formula ? pathsIn(parseFormula(formula)) : [], values, "value or column", () => path);

  yield* keysUnder(extract.fields, all, "field", "extract", "fields");
  for (const [name, own] of Object.entries(extract.fields).filter(([each]) => all.includes(each))) {
    const at = (setting: string, message: string) => ({ path: ["extract", "fields", name, setting], message });
    const target = targets.find(({ path }) => path === name);
    for (const setting of Object.keys(own).filter((each) => !target && !COLUMN_SETTINGS.includes(each))) {
      yield at(setting, `A column takes only ${COLUMN_SETTINGS.join(" and ")}. Set this on its list.`);
    }
    if (own.encoding && !values.includes(name)) yield at("encoding", `Set it on a column, such as ${name}[].`);
    if (own.pattern && target?.field.kind === "list" && !values.includes(itemPath(name))) {
      yield at("pattern", "A pattern can read a single value or a list of them, not a table.");
    }
  }

  const classes = schema.classes.map(({ name }) => name);
  yield* keysUnder(classify.classes, classes, "class", "classify", "classes");
  yield* keysUnder(assess?.thresholds, all, "field", "assess", "thresholds");
  yield* keysUnder(finish?.fields, values, "value or column", "finish", "fields");
  for (const [name, { compute }] of Object.entries(finish?.fields ?? {})) {
    yield* namedIn(compute, "finish", "fields", name, "compute");
    if (compute && !targetPaths.includes(name) && askedIn(parseFormula(compute), "printed").length > 0)
      yield { path: ["finish", "fields", name, "compute"], message: "A column's formula cannot use printed." };
  }
  for (const [name, { rule }] of Object.entries(finish?.checks ?? {})) {
    yield* namedIn(rule, "finish", "checks", name, "rule");
  }

  for (const rule of extract.relations?.rules ?? []) yield* namedIn(rule, "extract", "relations", "rules");

  const lacksModel = {
    extract: !extract.model && targetPaths.some((path) => asksModel(settingsFor(extract, path).method)),
    classify: !classify.model && METHODS.classify[classify.method].asksModel,
    split: !split.model && METHODS.split[split.method].asksModel,
  };
  for (const [stage, lacks] of Object.entries(lacksModel)) {
    if (lacks) yield { path: [stage, "model"], message: `This method asks a model: set ${stage}.model.name.` };
  }
}
