import { once } from "es-toolkit";
import { z } from "zod";
import { type Config, configSchema } from "@/lib/config/config";
import type { ConfigChange } from "@/lib/config/diff";
import { idleStages, readsFields } from "@/lib/schema/tasks";
import type { Brief } from "./brief";

type Node = z.core.JSONSchema.JSONSchema;

const asNode = (value: unknown): Node | undefined => (typeof value === "object" && value ? (value as Node) : undefined);
const variantsOf = (node: Node): Node[] => (node.anyOf ?? node.oneOf)?.flatMap(variantsOf) ?? [node];

function typeOf(node: Node): string {
  const choices = node.enum ?? (node.const === undefined ? undefined : [node.const]);
  if (choices) return choices.join("|");
  const isBounded = (bound?: number) => bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  const range = isBounded(node.minimum) && isBounded(node.maximum) ? ` ${node.minimum}..${node.maximum}` : "";
  const item = asNode(node.items);
  const most = node.maxItems ? `at most ${node.maxItems} ` : "";
  if (node.maxLength && node.maxLength < 1000) return `${node.type} of at most ${node.maxLength} characters`;
  return item
    ? `list of ${most}${[...new Set(variantsOf(item).map(typeOf))].join("|")}`
    : `${node.type ?? "value"}${range}`;
}

/** `seen` holds where each setting was first listed, so that one that recurs for single fields is explained once. */
function linesOf(node: Node, path: string, seen: Map<string, string>): string[] {
  const variants = variantsOf(node);
  const hasDefault = node.default !== undefined && typeof node.default !== "object";
  const types = [...new Set(variants.map(typeOf))].join("|");
  const line = `${path}: ${types}${hasDefault ? `, default ${JSON.stringify(node.default)}` : ""}. ${node.description ?? ""}`;
  const shape = JSON.stringify([variants.map((variant) => variant.properties ?? null), node.description]);
  const isGroup = variants.some((variant) => variant.properties);
  const first = seen.get(shape);
  if (first && (isGroup || node.description)) return [`${path}: as ${first}`];
  seen.set(shape, path);

  const inner = variants.flatMap((variant) => [
    ...Object.entries(variant.properties ?? {}).map(([name, child]) => [`${path}.${name}`, child] as const),
    [`${path}.<name>`, variant.additionalProperties] as const,
    [`${path}[]`, variant.items] as const,
  ]);
  const below = inner.flatMap(([childPath, child]) => {
    const childNode = asNode(child);
    return childNode ? linesOf(childNode, childPath, seen) : [];
  });
  const isTold = path.endsWith("[]") || (isGroup && !node.description);
  return [...(isTold ? [] : [line.trim()]), ...below];
}

/** Every setting that a patch can change, one a line, straight from the config's schema. */
export const allSettings = once((): string[] => {
  const {
    version: _,
    schema: __,
    learned: ___,
    ...sections
  } = z.toJSONSchema(configSchema, { io: "input" }).properties ?? {};
  return Object.entries(sections).flatMap(([name, node]) => linesOf(node as Node, name, new Map()));
});

function unusedSections({ schema, outside }: Config): string[] {
  if (outside) return ["split", "classify", "extract", "review"];
  return [...idleStages(schema), ...(readsFields(schema) ? [] : ["finish", "assess"]), "outside", "review"];
}

/** The settings that can matter to this config under this brief. */
export function settingsReference(config: Config, brief: Brief): string[] {
  const unused = unusedSections(config);
  const needsModel = /^[^:]*\b(model|cascade|encoding|below|call)\b/;
  return allSettings().filter(
    (line) =>
      !line.startsWith("assess.model.") &&
      !unused.includes(line.split(/[.:]/)[0]) &&
      (brief.models.length > 0 || !needsModel.test(line)),
  );
}

/** Naming a model brings all of its default settings along, and none of those is an edit. */
export function addsDefault({ path, before, after }: ConfigChange): boolean {
  if (before !== undefined) return false;
  const [start, value] = [`${path.join(".")}: `, `, default ${JSON.stringify(after)}.`];
  return allSettings().some((line) => line.startsWith(start) && line.includes(value));
}

/** The settings at or right under a place in a config, to show beside an error there. */
export function settingsAt(path: PropertyKey[]): string[] {
  const place = path.map((step, index) =>
    typeof step === "number" ? "[]" : path[index - 1] === "fields" ? ".<name>" : `.${String(step)}`,
  );
  const prefix = place.join("").slice(1);
  const lines = allSettings().filter(
    (line) => line.startsWith(prefix) && /^(\.?[^.:]+)?:/.test(line.slice(prefix.length)),
  );
  const elsewhere = lines[0]?.match(/^[^:]+: as (\S+)$/)?.[1];
  return lines.length === 1 && elsewhere ? settingsAt(elsewhere.split(".")) : lines;
}
