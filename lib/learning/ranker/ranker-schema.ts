import { z } from "zod";
import { definitionOf, FEATURES, MAKERS, UNNAMED, valueIn } from "@/lib/learning/registry/registry";
import type { Ranker } from "./rank";

const weightsSchema = z
  .strictObject({ values: z.array(z.int32()), weights: z.array(z.number()) })
  .refine(({ values, weights }) => values.length === weights.length, "Each value needs one weight.");

/** A ranker as a learned file holds it: by the name of each feature, the values that it took and the weight of each. */
export function rankerSchema(learner: keyof typeof MAKERS) {
  const featureOf = MAKERS[learner] as (name: string, value: number) => number;
  const name = z.enum([UNNAMED, ...Object.keys(FEATURES[learner])]);
  return z.codec(z.partialRecord(name, weightsSchema), z.custom<Ranker>(), {
    decode(stored) {
      const entries = Object.entries(stored as Record<string, z.infer<typeof weightsSchema>>);
      return {
        features: entries.flatMap(([name, { values }]) => values.map((value) => featureOf(name, value))),
        weights: entries.flatMap(([, { weights }]) => weights),
      };
    },
    encode({ features, weights }) {
      const stored: Record<string, z.infer<typeof weightsSchema>> = {};
      for (const [at, feature] of features.entries()) {
        const { name } = definitionOf(feature, learner);
        stored[name] ??= { values: [], weights: [] };
        stored[name].values.push(valueIn(feature));
        stored[name].weights.push(weights[at]);
      }
      return stored;
    },
  });
}
