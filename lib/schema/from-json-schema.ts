import { isUndefined, omitBy, uniq, uniqBy } from "es-toolkit";
import type { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { comparatorSchema } from "@/lib/values/comparator";
import { hasBrokenText, isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { impliedKind, valueKindSchema } from "@/lib/values/kinds/kinds";
import { type FlatNode, invalidSchema, nodeFlattener } from "./flatten-node";
import { type DocumentClass, type Field, SCHEMA_LIMITS, type Schema, type ValueField } from "./schema";
import { childPath, itemPath } from "./targets";

const JSON_TYPES = ["string", "number", "integer", "boolean", "object", "array"];

const text = (value: Json | undefined): string | undefined => (typeof value === "string" && value) || undefined;
const compact = <T extends object>(value: T): T => omitBy(value, isUndefined) as T;

function keyword<T>(path: string, name: string, value: Json | undefined, shape: z.ZodType<T>, expected: string) {
  if (value === undefined) return undefined;
  const parsed = shape.safeParse(value);
  if (!parsed.success) throw invalidSchema(path, `has ${JSON.stringify(value)} as its ${name}; use ${expected}`);
  return parsed.data;
}

function readComparator({ "x-compare": given }: JsonObject, path: string) {
  const expected = '"exact", "value", "tolerant", "graded" or {"method": "fuzzy", "threshold": 0.9}';
  return keyword(path, "x-compare", typeof given === "string" ? { method: given } : given, comparatorSchema, expected);
}

function readValue({ keywords, types, options }: FlatNode, path: string): Omit<ValueField, "id" | "name"> {
  const allowed = options.length > 0 ? uniq(options.map(({ value }) => typeof value)) : types;
  const only = (...names: string[]) => allowed.length > 0 && allowed.every((type) => names.includes(type));
  const whole = types.length === 1 && types[0] === "integer";
  const shape = {
    type: only("number", "integer") ? (whole ? ("integer" as const) : ("number" as const)) : undefined,
    format: text(keywords.format),
    choices: options.length > 0 && !only("boolean") ? uniq(options.map(({ value }) => String(value))) : undefined,
  };
  const kind = keyword(path, "x-kind", keywords["x-kind"], valueKindSchema, valueKindSchema.options.join(", "));
  const weight = keywords["x-weight"];
  if (weight !== undefined && (typeof weight !== "number" || weight < 0))
    throw invalidSchema(path, "needs a number of 0 or more as its x-weight");
  return {
    kind: kind ?? (only("boolean") ? "boolean" : impliedKind(shape)),
    ...shape,
    compare: readComparator(keywords, path),
    weight,
  };
}

class SchemaReader {
  readonly flatten: ReturnType<typeof nodeFlattener>;
  /** Everything that has an id, with the id that it asks for. */
  private readonly named: { owner: { id: string }; kept: string | undefined }[] = [];

  constructor(root: JsonObject) {
    this.flatten = nodeFlattener(root);
  }

  private register<T extends { id: string }>(owner: T, keywords: JsonObject): T {
    if (this.named.push({ owner, kept: text(keywords["x-id"]) }) > SCHEMA_LIMITS.fields)
      throw new DocTuneError("too-large", `The schema has more than ${SCHEMA_LIMITS.fields} fields.`);
    return owner;
  }

  /** A kept id wins over one taken from a path, so a new field never inherits the labels of a renamed one. */
  settleIds(): void {
    const taken = new Set<string>();
    for (const { owner, kept } of this.named.toSorted((a, b) => Number(!a.kept) - Number(!b.kept))) {
      const wanted = kept ?? owner.id;
      owner.id = wanted;
      for (let copy = 2; taken.has(owner.id); copy++) owner.id = `${wanted}#${copy}`;
      taken.add(owner.id);
    }
  }

  fields(node: FlatNode, path: string, depth = 0): Field[] {
    return [...node.properties].map(([name, inner]) => {
      if (!name) throw invalidSchema(path, "has a field with no name");
      return this.field(inner, name, childPath(path, name), depth + 1);
    });
  }

  private field(given: Json | undefined, name: string, path: string, depth: number): Field {
    if (depth > SCHEMA_LIMITS.depth)
      throw invalidSchema(path, `is nested more than ${SCHEMA_LIMITS.depth} deep, or contains itself`);
    const node = this.flatten(given, path);
    const { keywords, types, properties } = node;
    const unknown = types.find((type) => !JSON_TYPES.includes(type));
    if (unknown) throw invalidSchema(path, `has the type "${unknown}"; use one of ${JSON_TYPES.join(", ")}`);
    const named = { id: path, name, description: text(keywords.description) };
    let field: Field;
    if (types.includes("array") || keywords.items !== undefined) {
      const item = this.field(keywords.items, "item", itemPath(path), depth + 1);
      field = { ...named, kind: "list", item };
    } else if (types.includes("object") || properties.size > 0)
      field = { ...named, kind: "group", fields: this.fields(node, path, depth) };
    else field = { ...named, ...readValue(node, path) };
    return this.register(compact(field), keywords);
  }

  /** The classes that a `class` property allows, each with the fields under `fields`. */
  classes(owner: FlatNode): DocumentClass[] {
    const { options } = this.flatten(owner.properties.get("class"), "class");
    const named = uniqBy(options, ({ value }) => String(value)).filter(({ value }) => value !== "");
    return named.map(({ value, about }) => {
      const name = String(value);
      const id = childPath("", name);
      const fields = this.fields(this.flatten(owner.properties.get("fields"), id), id);
      return this.register(compact({ id, name, description: text(about.description), fields }), about);
    });
  }
}

function readTask(reader: SchemaReader, root: FlatNode): Omit<Schema, "compare"> {
  const only = root.properties.size === 1 && root.keywords["x-task"] !== "extraction" && [...root.properties.keys()][0];
  if (only === "class") {
    const classes = reader.classes(root);
    if (classes.length > 0) return { task: "classification", fields: [], classes };
  }
  if (only === "sections") {
    const list = reader.flatten(root.properties.get("sections"), "sections");
    const section = reader.flatten(list.keywords.items, itemPath("sections"));
    if (section.properties.has("pages")) {
      const classes = (section.variants.length > 0 ? section.variants : [section]).flatMap((each) =>
        reader.classes(each),
      );
      const isPacket = root.keywords["x-task"] === "packet" || classes.some(({ fields }) => fields.length > 0);
      return { task: isPacket ? "packet" : "splitting", fields: [], classes: uniqBy(classes, ({ name }) => name) };
    }
  }
  return { task: "extraction", fields: reader.fields(root, ""), classes: [] };
}

/** Reads a JSON Schema. Every field may be blank, so `required` and the validation keywords are passed over. */
export function fromJsonSchema(json: unknown): Schema {
  if (!isJsonObject(json)) throw invalidSchema("", "must be a JSON object");
  const reader = new SchemaReader(json);
  const root = reader.flatten(json, "");
  if (root.properties.size === 0)
    throw invalidSchema("", 'names no fields: it must be a JSON Schema with the fields under "properties"');
  const schema = compact({ ...readTask(reader, root), compare: readComparator(root.keywords, "") });
  if (hasBrokenText(schema)) throw invalidSchema("", "contains a null or broken character");
  reader.settleIds();
  return schema;
}
