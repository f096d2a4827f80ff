import { maxBy, sumBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { type FlatNode, nodeFlattener } from "@/lib/schema/flatten-node";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { mapFields } from "@/lib/schema/map-fields";
import type { DocumentClass, Field, Schema, ValueField } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { hasOwnFields, readsFields } from "@/lib/schema/tasks";
import type { Comparator } from "@/lib/values/comparator";
import { isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { toNumber } from "./overlay";
import { KEYWORDS } from "./vocabulary";

type TheirClass = DocumentClass & { json: JsonObject };

/** What the file says of one of the project's fields or classes. */
export type Said = { description?: string; confidence?: number; pattern?: string };

const FUZZY_DEFAULTS = new Map([
  ["FUZZY", 0.85],
  ["LEVENSHTEIN", 0.8],
  ["SEMANTIC", 0.7],
]);
const PLAIN_METHODS = new Map<string, Comparator>([
  ["EXACT", { method: "exact" }],
  ["NUMERIC_EXACT", { method: "value" }],
  ["DATE", { method: "value" }],
]);

/** Keywords that the project's own schema stands in for. */
const SHAPE = [
  "$schema",
  "$id",
  "$defs",
  "$ref",
  "type",
  "properties",
  "items",
  "anyOf",
  "description",
  "format",
  "enum",
];

function readClass(json: Json): TheirClass {
  const name = isJsonObject(json) && (json[KEYWORDS.documentType] ?? json.$id);
  if (!isJsonObject(json) || typeof name !== "string") {
    throw new DocTuneError(
      "invalid",
      `Each class must be a JSON Schema with an ${KEYWORDS.documentType}. Save the config again in the accelerator to bring it up to date.`,
    );
  }
  const hasFields = isJsonObject(json.properties) && Object.keys(json.properties).length > 0;
  const { fields } = hasFields ? fromJsonSchema({ ...json, "x-task": "extraction" }) : { fields: [] };
  return {
    id: childPath("", name),
    name,
    fields,
    json,
    ...(typeof json.description === "string" && { description: json.description }),
  };
}

function schemaOf(theirs: TheirClass[]): Schema {
  if (theirs.length === 1 && theirs[0].fields.length > 0)
    return { task: "extraction", fields: theirs[0].fields, classes: [] };
  const classes = theirs.map(({ json: _, ...each }) => each);
  const task = classes.some(({ fields }) => fields.length > 0) ? "packet" : "splitting";
  return mapFields({ task, fields: [], classes }, (field, id) => ({ ...field, id }));
}

const namesake = <Named extends { name: string }>(among: Named[], name: string) =>
  among.find((each) => each.name === name) ?? among.find((each) => foldText(each.name) === foldText(name));

/**
 * Matches the file's classes and fields by name to the project's, or makes a schema of them for a project that has none.
 * `leaveOut` hears of everything that finds no place, with where it stood.
 */
export function readClasses(given: Json[], own: Schema | undefined, leaveOut: (what: string, where: string) => void) {
  const theirs = given.map(readClass);
  const schema = own ?? schemaOf(theirs);
  const fields = new Map<string, Said>();
  const classes = new Map<string, Said>();
  const rules = new Map<string, Pick<ValueField, "compare" | "weight">>();

  function leaveOutRest(keywords: JsonObject, used: string[], where: string) {
    for (const name of Object.keys(keywords))
      if (![...SHAPE, ...used].includes(name)) leaveOut(`The keyword ${name} has no counterpart`, where);
  }

  function comparatorOf(keywords: JsonObject, path: string): Comparator | undefined {
    if (keywords[KEYWORDS.method] === undefined) return undefined;
    const method = String(keywords[KEYWORDS.method]).toUpperCase();
    const usual = FUZZY_DEFAULTS.get(method);
    const threshold = toNumber(keywords[KEYWORDS.threshold], `The threshold of ${path}`);
    if (method === "NUMERIC_EXACT" && threshold) leaveOut("Numbers are compared with no tolerance", path);
    if (PLAIN_METHODS.has(method)) return PLAIN_METHODS.get(method);
    if (method !== "LEVENSHTEIN")
      leaveOut(
        `The comparator ${method} has no exact counterpart, so ${usual ? "edit distance" : "tolerant text"} stands in`,
        path,
      );
    return usual ? { method: "fuzzy", threshold: threshold ?? usual } : { method: "tolerant" };
  }

  function readField(flatten: ReturnType<typeof nodeFlattener>, node: FlatNode, field: Field, path: string): void {
    const { keywords } = node;
    const description =
      [keywords.description, keywords[KEYWORDS.itemDescription]].filter(Boolean).join(" Each item: ") || undefined;
    if (field.kind === "group") {
      if (description && description !== field.description)
        leaveOut("A group's description has no place in a config", path);
      leaveOutRest(keywords, [], path);
      readFields(flatten, node, field.fields, path);
      return;
    }
    fields.set(path, {
      description,
      confidence: toNumber(keywords[KEYWORDS.confidence], `The confidence threshold of ${path}`),
    });
    if (field.kind === "list") {
      leaveOutRest(keywords, [KEYWORDS.itemDescription, KEYWORDS.confidence], path);
      readField(flatten, flatten(keywords.items, path), field.item, itemPath(path));
      return;
    }
    leaveOutRest(keywords, [KEYWORDS.confidence, KEYWORDS.method, KEYWORDS.threshold, KEYWORDS.weight], path);
    const [compare, weight] = [
      comparatorOf(keywords, path),
      toNumber(keywords[KEYWORDS.weight], `The weight of ${path}`),
    ];
    if (compare || weight !== undefined)
      rules.set(path, { ...(compare && { compare }), ...(weight !== undefined && { weight }) });
  }

  function readFields(flatten: ReturnType<typeof nodeFlattener>, node: FlatNode, ours: Field[], path: string): void {
    for (const [name, inner] of node.properties) {
      const field = namesake(ours, name);
      if (field) readField(flatten, flatten(inner, name), field, childPath(path, field.name));
      else leaveOut("The project has no field of this name", childPath(path, name));
    }
    const names = [...node.properties.keys()].map((name) => ({ name }));
    for (const { name } of ours)
      if (!namesake(names, name))
        leaveOut("The file lacks this field, so it is read by the project's description", childPath(path, name));
  }

  const overlap = ({ fields }: TheirClass) =>
    sumBy(fields, ({ name }) => Number(Boolean(namesake(schema.fields, name))));
  const only = hasOwnFields(schema) ? maxBy(theirs, overlap) : undefined;
  for (const their of theirs) {
    const ours = their === only ? { name: "", fields: schema.fields } : namesake(schema.classes, their.name);
    if (!ours) {
      leaveOut("The project has no such class", their.name);
      continue;
    }
    const flatten = nodeFlattener(their.json);
    if (ours.name)
      classes.set(ours.name, { description: their.description, pattern: their.json[KEYWORDS.pagePattern]?.toString() });
    leaveOutRest(their.json, [KEYWORDS.documentType, ...(ours.name ? [KEYWORDS.pagePattern] : [])], their.name);
    if (readsFields(schema)) readFields(flatten, flatten(their.json, ""), ours.fields, childPath("", ours.name));
    else if (their.fields.length > 0) leaveOut("The project reads no fields", their.name);
  }
  if (fields.size + classes.size === 0) {
    const names = (named: { name: string }[]) =>
      named
        .slice(0, 8)
        .map(({ name }) => name)
        .join(", ");
    const [there, here] = only ? [only.fields, schema.fields] : [theirs, schema.classes];
    throw new DocTuneError(
      "invalid",
      `No name in this file (${names(there)}) is one of the project's (${names(here)}).`,
    );
  }

  return {
    schema,
    fields,
    classes,
    ruleCount: rules.size,
    withRules: mapFields(schema, (field, path) => ({ ...field, ...rules.get(path) })),
  };
}
