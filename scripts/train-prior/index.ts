// Trains the prior of the ranker of single values on generated documents. Run it with `npm run train-prior`.
import { writeFileSync } from "node:fs";
import { meanBy, range } from "es-toolkit";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { examplesFrom } from "./examples";
import { Fit, SETTINGS } from "./fit";
import { Dice } from "./generator/dice";

const DOCUMENTS = Number(process.argv[2] ?? 3000);
/** Over the examples, after the one in which they are made. Each takes steps half as long as the last. */
const PASSES = 3;
const SEED = 1;

const dice = new Dice(SEED);
const fit = new Fit(dice);
const samples = range(DOCUMENTS).flatMap((number) =>
  examplesFrom(number).map((example) => {
    const sample = fit.sample(example);
    fit.learn(sample);
    return sample;
  }),
);
for (const pass of range(PASSES)) {
  const loss = meanBy(dice.shuffle(samples), (sample) => fit.step(sample, SETTINGS.rate / 2 ** pass));
  console.error(
    `Pass ${pass + 1} over ${samples.length} examples of ${fit.index.features.length} features: loss ${loss.toFixed(3)}`,
  );
}

const record = {
  script: "scripts/train-prior",
  seed: SEED,
  documents: DOCUMENTS,
  examples: samples.length,
  passes: PASSES,
  ...SETTINGS,
};
const lines = fit
  .rankers()
  .map(([trait, ranker]) => `${JSON.stringify(trait)}:${JSON.stringify(rankerSchema("field").encode(ranker))}`);
writeFileSync(
  "lib/learning/features/prior-weights.json",
  `{"made":${JSON.stringify(record)},\n"weights":{\n${lines.join(",\n")}\n}}\n`,
);
