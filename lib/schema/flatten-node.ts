import { attempt } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject, nameInPointer, valueAt } from "@/lib/values/json";
import { SCHEMA_LIMITS } from "./schema";

/** One node of a JSON Schema, with references followed and `allOf`, `anyOf` and `oneOf` folded in. */
export type FlatNode = {
  keywords: JsonObject;
  /** The JSON types it allows, besides null. */
  types: string[];
  properties: Map<string, Json>;
  /** The members of its union, besides null. */
  variants: FlatNode[];
  /** The values it is limited to, each with the node that describes it. */
  options: { value: string | number | boolean; about: JsonObject }[];
};

export const invalidSchema = (path: string, problem: string): DocTuneError =>
  new DocTuneError("invalid", `${path ? `In the schema, "${path}"` : "The schema"} ${problem}.`);

const asList = (value: Json | undefined): Json[] => (value === undefined ? [] : Array.isArray(value) ? value : [value]);

/** People write references both as URIs and as plain text, where a stray % is no escape. */
const percentDecoded = (step: string): string => attempt<string, URIError>(() => decodeURIComponent(step))[1] ?? step;

function followReference(root: JsonObject, reference: Json, path: string): Json {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference))
    throw invalidSchema(path, `refers to ${JSON.stringify(reference)}; only references such as "#/$defs/Name" work`);
  const steps = reference.split("/").slice(1);
  const names = steps.map(percentDecoded).map(nameInPointer);
  const target = names.reduce<Json | undefined>(
    (node, name) => (Array.isArray(node) ? node[Number(name)] : valueAt(node, [name])),
    root,
  );
  if (target === undefined || target === null) throw invalidSchema(path, `refers to "${reference}", which is missing`);
  return target;
}

function ownOptions(node: JsonObject): FlatNode["options"] {
  const about = node.const === undefined ? {} : node;
  return [...asList(node.enum), ...asList(node.const)].flatMap((value) =>
    typeof value === "object" ? [] : [{ value, about }],
  );
}

/** Returns a function that flattens the nodes of one schema, and refuses to expand it without end. */
export function nodeFlattener(root: JsonObject): (node: Json | undefined, path: string) => FlatNode {
  let visits = 0;
  function flatten(given: Json | undefined, path: string, depth: number): FlatNode {
    if (depth > SCHEMA_LIMITS.depth) throw invalidSchema(path, "refers to itself");
    if (++visits > SCHEMA_LIMITS.fields * 4)
      throw new DocTuneError("too-large", `The schema has more than ${SCHEMA_LIMITS.fields} fields.`);
    const node = given === true || given === undefined ? {} : given;
    if (!isJsonObject(node)) throw invalidSchema(path, 'must be described by an object, such as {"type": "string"}');
    const inner = (each: Json) => flatten(each, path, depth + 1);
    const bases = [...asList(node.$ref).map((ref) => followReference(root, ref, path)), ...asList(node.allOf)].map(
      inner,
    );
    const union = [...asList(node.anyOf), ...asList(node.oneOf)].map(inner).filter((each) => !allowsOnlyNull(each));
    const parts = [...bases, ...union];
    const inherited = parts.map((part) => (part.keywords.const === undefined ? part.keywords : {}));
    const properties = isJsonObject(node.properties) ? Object.entries(node.properties) : [];
    const types = [...asList(node.type).map(String), ...parts.flatMap((part) => part.types)];
    return {
      keywords: Object.fromEntries([...inherited, node].flatMap((each) => Object.entries(each))),
      types: [...new Set(types)].filter((type) => type !== "null"),
      properties: new Map([...parts.flatMap((part) => [...part.properties]), ...properties]),
      variants: [...bases.flatMap((base) => base.variants), ...union],
      options: [
        ...ownOptions(node),
        ...bases.flatMap((base) => base.options),
        // One open member leaves the whole union open.
        ...(union.every((each) => each.options.length > 0) ? union.flatMap((each) => each.options) : []),
      ],
    };
  }
  return (node, path) => flatten(node, path, 0);
}

const allowsOnlyNull = ({ keywords, types }: FlatNode): boolean =>
  keywords.const === null || (types.length === 0 && asList(keywords.type).includes("null"));
