import { range, zipObject } from "es-toolkit";
import { z } from "zod";
import { namingSchema } from "@/lib/learning/features/names";
import { both } from "@/lib/learning/ranker/query";
import { asValue, UNNAMED } from "@/lib/learning/registry/registry";
import { FIELD_FEATURE_ORDER, MEMBER_STARTS, SPLIT_FEATURE_ORDER } from "./orders";
import { senseFromVersion1 } from "./synonyms";

// These schemas name only what has changed since version 1. The current ones check the result.

const rankerSchema = z.object({ features: z.array(z.int32()), weights: z.array(z.number()) });
type OldRanker = z.infer<typeof rankerSchema>;

/** `meaningsOf` gives the name and the value of each feature that an old one stands for. */
function convertRanker({ features, weights }: OldRanker, meaningsOf: (feature: number) => [string, number][]) {
  const stored: Record<string, { values: number[]; weights: number[] }> = {};
  const taken = new Set<string>();
  // A feature now keeps fewer bits of a hash. Where that makes two of them one, the stronger stays.
  for (const at of range(features.length).sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]))) {
    for (const [name, hash] of meaningsOf(features[at])) {
      const value = asValue(hash);
      if (taken.has(`${name} ${value}`)) continue;
      taken.add(`${name} ${value}`);
      stored[name] ??= { values: [], weights: [] };
      stored[name].values.push(value);
      stored[name].weights.push(weights[at]);
    }
  }
  return stored;
}

function fieldMeanings(feature: number): [string, number][] {
  const [name, value] = [FIELD_FEATURE_ORDER[feature & 127], feature >> 7];
  const member = Object.entries(MEMBER_STARTS[name] ?? {}).findLast(([, start]) => start <= value);
  return [member ? [`${name}.${member[0]}`, value - member[1]] : [name, value]];
}

/** A table's or a choice's feature was a hash of its name and its values, which is the value that it has now. */
const unnamed = (ranker: OldRanker) => convertRanker(ranker, (feature) => [[UNNAMED, feature]]);

/** The first argument of `both`, given its result and the second. The multipliers are the inverses of its own. */
function firstOf(result: number, second: number): number {
  const unshifted = (mixed: number, bits: number) => mixed ^ (mixed >>> bits) ^ (mixed >>> (2 * bits));
  const mixed = unshifted(Math.imul(result, 0x7ed1b41d), 13);
  return unshifted(Math.imul(mixed - second, 0xa5cb9243) ^ 0x5bd1e995, 15);
}

/** A column of choices crossed each feature of its row with an option. Which option is not known, so each is tried. */
const crossedMeanings = (options: number) => (feature: number) =>
  [feature, ...range(options).map((option) => both(asValue(firstOf(feature, option)), option))].map(
    (hash): [string, number] => [UNNAMED, hash],
  );

const fieldSchema = z
  .looseObject({ naming: namingSchema, reading: z.unknown(), ranker: rankerSchema, clues: z.unknown() })
  .transform(({ reading, ranker, clues, ...model }) => ({
    ...model,
    naming: senseFromVersion1(model.naming),
    mends: false,
    type: reading,
    ranker: convertRanker(ranker, fieldMeanings),
    reasons: clues,
    conventions: {},
  }));

const columnSchema = z
  .looseObject({
    kind: z.string(),
    choices: z.array(z.unknown()).optional(),
    ranker: rankerSchema,
    slots: rankerSchema.optional(),
  })
  .transform(({ ranker, slots, ...column }) => ({
    ...column,
    ranker:
      column.kind === "choice"
        ? convertRanker(ranker, crossedMeanings((column.choices?.length ?? 0) + 1))
        : unnamed(ranker),
    slots: slots && unnamed(slots),
    conventions: {},
  }));

const tableSchema: z.ZodType<object> = z.looseObject({
  rows: rankerSchema.transform(unnamed),
  layouts: z.array(z.array(z.int()).transform((hashes) => hashes.sort((a, b) => a - b))),
  columns: z.array(columnSchema),
  lists: z.array(z.looseObject({ table: z.lazy(() => tableSchema) })),
});

const choiceSchema = z.looseObject({ answerers: z.array(z.looseObject({ ranker: rankerSchema.transform(unnamed) })) });

const targetSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("field"), model: fieldSchema }),
  z.object({ kind: z.literal("table"), model: tableSchema.transform((model) => ({ ...model, ignoresRules: true })) }),
  z.object({ kind: z.literal("choice"), model: choiceSchema }),
  z.object({ kind: z.literal("nothing") }),
]);

export const targetFromVersion1 = (learned: unknown): unknown => targetSchema.parse(learned);

const splitterSchema = z.looseObject({
  weights: z.array(z.number()).transform((weights) => zipObject(SPLIT_FEATURE_ORDER, weights)),
});

export const splitterFromVersion1 = (learned: unknown): unknown => splitterSchema.parse(learned);
