import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { groupBy, intersection, meanBy, sumBy } from "es-toolkit";
import {
  type Benchmark,
  type Context,
  labelledCorpora,
  labelledIn,
  needed,
  percent,
  readJson,
  scoreOutside,
} from "@/bench/benchmark";
import { type Recording, replayedModel } from "@/bench/replayed-model";
import { startingConfig } from "@/lib/config/config";
import { cascadeSettingsSchema } from "@/lib/config/model-settings";
import { patchConfig } from "@/lib/config/patch";
import { decide } from "@/lib/optimizer/decide";
import { assignFolds } from "@/lib/optimizer/folds";
import { type LabelledDocument, measurePredictions } from "@/lib/optimizer/measure";
import { surveyCascade, TOKEN_SHARES, thresholdWithin } from "@/lib/optimizer/search/cascade-threshold";
import { createCompute } from "@/lib/pipeline/compute";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import type { Prediction } from "@/lib/pipeline/prediction";
import { withReuse } from "@/lib/pipeline/reuse";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Schema } from "@/lib/schema/schema";
import { targetsOf } from "@/lib/schema/targets";

/** What one config did with each test document, in their order. */
type Outputs = { document: LabelledDocument; prediction: Prediction; tokens: number }[];

/**
 * A run keeps a dearer config only if it is better beyond chance on the tuning set, which has no recorded answers.
 * So each half of the test set makes that choice for the other half. `options` come cheapest first.
 */
function chosenByHalves(schema: Schema, options: Outputs[]): Outputs {
  const half = (outputs: Outputs, parity: number) => outputs.filter((_, index) => index % 2 === parity);
  return [0, 1].flatMap((parity) => {
    function measured(outputs: Outputs) {
      const others = half(outputs, 1 - parity);
      const predictions = others.map(({ prediction }) => prediction);
      return measurePredictions({ schema, documents: others.map(({ document }) => document), predictions });
    }
    const best = options.reduce((kept, next) =>
      decide({ before: measured(kept), after: measured(next) }).kept ? next : kept,
    );
    return half(best, parity);
  });
}

async function replay(context: Context, corpus: string, answers: string): Promise<Map<string, Outputs>> {
  const source = join(context.corpora, corpus);
  const schema = fromJsonSchema(await readJson(join(source, "schema.json")));
  const compute = withReuse(createCompute(context.cache ?? context.scratch));
  const documents = assignFolds(await labelledIn(join(source, "eval")), 1);
  const start = startingConfig(schema);
  const learning = patchConfig(start, { extract: { method: "learned" } });
  const { config, files } = await fitConfig({ config: learning, documents, environment: { compute } });
  const tests = await labelledIn(join(source, "test"));
  const recordings = new Map<string, Recording>();
  for (const { id, file } of tests) {
    recordings.set(file.hash, {
      pages: await compute.read({ file, settings: config.read }),
      answer: await readJson(join(answers, `${id}.json`)),
    });
  }

  async function outputsOf(fitted: FittedConfig): Promise<Outputs> {
    const outputs: Outputs = [];
    for (const document of tests) {
      const model = replayedModel(recordings, targetsOf(schema));
      const models = { ...createModels({ endpoints: [], budget: memoryBudget() }), get: () => model };
      const prediction = await runPipeline({ fitted, file: document.file, environment: { compute, models } });
      outputs.push({ document, prediction, tokens: model.sent.tokens });
    }
    return outputs;
  }

  const options = new Map([["No model", await outputsOf({ config, files })]]);
  const survey = await surveyCascade({ config, documents, environment: { compute } });
  const cascade = cascadeSettingsSchema.parse({});
  for (const share of TOKEN_SHARES) {
    const { below = 0 } = thresholdWithin(survey, cascade, share) ?? {};
    const extract = { method: "cascade", model: { name: "replay" }, cascade: { ...cascade, below } };
    const fitted = { files, config: { ...patchConfig(config, { extract }), learned: config.learned } };
    options.set(`Budget of ${share * 100}%`, await outputsOf(fitted));
  }
  // The model alone reads each document in one call, which is the fewest tokens that it could be sent.
  const alone = patchConfig(start, { extract: { method: "model", model: { name: "replay", linesPerCall: 5000 } } });
  return new Map([
    ["Model alone", await outputsOf({ config: alone, files: new Map() })],
    ...options,
    ["Chosen", chosenByHalves(schema, [...options.values()])],
  ]);
}

async function scored(context: Context, corpus: string, name: string, outputs: Outputs) {
  const predictions = join(context.scratch, corpus, name);
  await mkdir(predictions, { recursive: true });
  for (const { document, prediction } of outputs)
    await writeFile(join(predictions, `${document.id}.json`), JSON.stringify(prediction.values));
  const { accuracy } = await scoreOutside(context, join(context.corpora, corpus, "test"), predictions);
  return { name, accuracy, tokens: sumBy(outputs, ({ tokens }) => tokens) };
}

type Figures = Awaited<ReturnType<typeof scored>>;

/** The first figures are those of the model alone. */
const rowsOf = (corpus: string, all: Figures[]) =>
  all.map(({ name, accuracy, tokens }) => ({
    Corpus: corpus,
    Replay: name,
    Test: accuracy.toFixed(1),
    "Input tokens": tokens,
    "Share, %": percent(tokens / all[0].tokens),
  }));

/** A replay of a model's recorded answers on test/, through cascades whose thresholds were set on eval/ alone. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const recorded = join(needed(context, "peers"), "model-answers");
  const all: Figures[] = [];
  for (const corpus of intersection(await labelledCorpora(context), await readdir(recorded))) {
    const replays = [...(await replay(context, corpus, join(recorded, corpus)))];
    const figures = await Promise.all(replays.map(([name, outputs]) => scored(context, corpus, name, outputs)));
    yield* rowsOf(corpus, figures);
    all.push(...figures);
  }
  const together = Object.entries(groupBy(all, ({ name }) => name)).map(([name, figures]) => ({
    name,
    accuracy: meanBy(figures, ({ accuracy }) => accuracy),
    tokens: sumBy(figures, ({ tokens }) => tokens),
  }));
  yield* rowsOf("All together", together);
};
