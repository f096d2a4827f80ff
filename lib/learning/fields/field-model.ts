import { memoize } from "es-toolkit";
import { z } from "zod";
import { learnerSettingsSchema, writingSchema } from "@/lib/config/learner-settings";
import { type Sense, senseSchema } from "@/lib/learning/features/sense";
import { spanQuery } from "@/lib/learning/features/span-query";
import { conventionsSchema } from "@/lib/learning/notation/conventions";
import type { Query } from "@/lib/learning/ranker/query";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { type Candidates, candidateTypeSchema } from "@/lib/learning/spans/candidates";
import { DAY_ORDERS } from "@/lib/values/dates";
import { customsSchema } from "./customs";
import { fixedWordFeatures, fixedWordsSchema } from "./fixed-words";
import { patternsSchema, withMatchLayer } from "./patterned-candidates";
import { type Neighbour, precedentSchema, pushPrecedentFeatures } from "./precedents";
import { qualifierSchema } from "./qualifiers";
import { labelWordTest, seenSchema, seenValueFeatures } from "./seen-values";

/** What is remembered of the labelled documents themselves. */
const memorySchema = z.strictObject({
  seen: seenSchema,
  fixedWords: fixedWordsSchema,
  precedents: z.array(precedentSchema),
});
export type Memory = z.infer<typeof memorySchema>;

/** All that was learned about a single value or a list of plain values. */
export const fieldModelSchema = z.strictObject({
  naming: senseSchema,
  type: candidateTypeSchema,
  patterns: patternsSchema.optional(),
  ranker: rankerSchema("field"),
  memory: memorySchema,
  /** For a list, the odds that the labels give to having one more item, by how many it has, against the usual odds. */
  growth: z.array(z.number()).nullable(),
  asNumber: z.boolean(),
  writing: writingSchema,
  dayOrder: z.enum(DAY_ORDERS).nullable(),
  conventions: conventionsSchema,
  qualifier: qualifierSchema.optional(),
  /** Only for a single value. */
  customs: customsSchema.optional(),
  spelling: learnerSettingsSchema.shape.spelling.unwrap(),
  /** Whether a value that OCR doubted is mended by its other printings, and by the pattern of the labels. */
  mends: z.boolean(),
  /** Of the chance that no candidate is right, the share that means a blank and not a value that was misread. */
  blankShare: z.number(),
  /** What that share is multiplied by before it is set against the best candidate's chance. */
  blankBias: z.number(),
  /** How many labelled values there were, and how many of them were found in their documents. */
  labels: z.int(),
  located: z.int(),
  /** The features that most often spoke for the labelled values, in words. */
  reasons: z.array(z.string()),
});
export type FieldModel = z.infer<typeof fieldModelSchema>;

/** `own` are the labels of a document that is being learned from: memory must tell it only of the others. */
export function fieldQuery(options: {
  candidates: Candidates;
  naming: Sense;
  memory: Memory;
  neighbours: Neighbour[];
  own?: string[];
}): Required<Query> {
  const { candidates, naming, memory, neighbours, own } = options;
  const query = spanQuery(candidates, naming);
  const pushSeen = seenValueFeatures(memory.seen, candidates, own ?? []);
  const pushFixed = fixedWordFeatures(
    memory.fixedWords,
    candidates.doc,
    own !== undefined,
    labelWordTest(memory.seen, own ?? []),
  );
  const closerLook = memoize((option: number) => {
    const features = query.closerLook(option);
    pushPrecedentFeatures(neighbours, candidates, option, features);
    if (option !== query.none && memory.seen.length > 0) {
      pushSeen(option, features);
      if (candidates.type.as === "text") pushFixed(candidates.spans[option], features);
    }
    return features;
  });
  return { ...query, layers: withMatchLayer(candidates, query), closerLook };
}
