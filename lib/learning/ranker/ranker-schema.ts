import { z } from "zod";
import { int32sSchema, numbersSchema } from "@/lib/learning/number-lists";
import { definitionOf, FEATURES, MAKERS, UNNAMED, valueIn } from "@/lib/learning/registry/registry";
import type { Ranker } from "./rank";

const weightsSchema = z
  .strictObject({
    values: int32sSchema,
    weights: numbersSchema,
  })
  .refine(({ values, weights }) => values.length === weights.length, "Each value needs one weight.");
type Stored = Record<string, z.infer<typeof weightsSchema>>;

/** A ranker as a learned file holds it: by the name of each feature, the values that it took and the weight of each. */
export function rankerSchema(learner: keyof typeof MAKERS) {
  const featureOf = MAKERS[learner] as (name: string, value: number) => number;
  const name = z.enum([UNNAMED, ...Object.keys(FEATURES[learner])]);
  return z.codec(z.partialRecord(name, weightsSchema), z.custom<Ranker>(), {
    decode(stored) {
      const ranker: Ranker = { features: [], weights: [] };
      for (const [name, { values, weights }] of Object.entries(stored as Stored)) {
        for (let at = 0; at < values.length; at++) {
          ranker.features.push(featureOf(name, values[at]));
          ranker.weights.push(weights[at]);
        }
      }
      return ranker;
    },
    encode({ features, weights }) {
      const stored: Stored = {};
      for (let at = 0; at < features.length; at++) {
        const { name } = definitionOf(features[at], learner);
        stored[name] ??= { values: [], weights: [] };
        const own = stored[name];
        own.values.push(valueIn(features[at]));
        own.weights.push(weights[at]);
      }
      return stored;
    },
  });
}
