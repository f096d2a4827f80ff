import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type Benchmark,
  type Context,
  labelledCorpora,
  labelledIn,
  needed,
  optimizeOnEval,
  percent,
  readJson,
  scoreOutside,
} from "@/bench/benchmark";
import { type Recording, replayedModel } from "@/bench/replayed-model";
import { cascadeSettingsSchema } from "@/lib/config/model-settings";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { assignFolds } from "@/lib/optimizer/folds";
import { surveyCascade, thresholdWithin } from "@/lib/optimizer/search/cascade-threshold";
import { createCompute } from "@/lib/pipeline/compute";
import { readConfig } from "@/lib/pipeline/config-folder";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { targetsOf } from "@/lib/schema/targets";

const BUDGETS = { "a tenth": 0.1, "a third": 1 / 3 };

async function* replay(context: Context, corpus: string, answers: string) {
  const [source, { out, home }] = [join(context.corpora, corpus), await optimizeOnEval(context, corpus, "searched")];
  const { config, files } = await readConfig(join(out, "config.yaml"));
  const compute = createCompute(join(home, "cache"));
  const tests = await labelledIn(join(source, "test"));
  const recordings = new Map<string, Recording>();
  for (const { id, file } of tests) {
    recordings.set(file.hash, {
      pages: await compute.read({ file, settings: config.read }),
      answer: await readJson(join(answers, `${id}.json`)),
    });
  }

  async function measure(name: string, extract: ConfigPatch) {
    const model = replayedModel(recordings, targetsOf(config.schema));
    const models = { ...createModels({ endpoints: [], budget: memoryBudget() }), get: () => model };
    const fitted = { files, config: { ...patchConfig(config, { extract }), learned: config.learned } };
    const predictions = join(context.scratch, corpus, name);
    await mkdir(predictions);
    for (const { id, file } of tests) {
      const { values } = await runPipeline({ fitted, file, environment: { compute, models } });
      await writeFile(join(predictions, `${id}.json`), JSON.stringify(values));
    }
    return { name, ...model.sent, ...(await scoreOutside(context, join(source, "test"), predictions)) };
  }

  // The model alone reads each document in one call, which is the fewest tokens that it could be sent.
  const alone = await measure("Model alone", {
    method: "model",
    fields: null,
    model: { name: "replay", linesPerCall: 5000 },
  });
  const row = ({ name, accuracy, tokens, calls }: typeof alone, below: number | string = "") => ({
    Corpus: corpus,
    Replay: name,
    Threshold: below,
    Test: accuracy.toFixed(1),
    Calls: calls,
    "Input tokens": tokens,
    "Share, %": percent(tokens / alone.tokens),
  });
  yield row(alone);
  yield row(await measure("No model", {}));

  const documents = assignFolds(await labelledIn(join(source, "eval")), 1);
  const survey = await surveyCascade({ config, documents, environment: { compute } });
  const cascade = cascadeSettingsSchema.parse({});
  for (const [words, budget] of Object.entries(BUDGETS)) {
    const { below = 0 } = thresholdWithin(survey, cascade, budget) ?? {};
    const extract = { method: "cascade", model: { name: "replay" }, cascade: { ...cascade, below } };
    yield row(await measure(`Cascade for ${words}`, extract), below);
  }
}

/** A replay of a model's recorded answers on test/, through a cascade whose threshold was set on eval/ alone. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const recorded = join(needed(context, "peers"), "model-answers");
  const withAnswers = await readdir(recorded);
  for (const corpus of await labelledCorpora(context)) {
    if (withAnswers.includes(corpus)) yield* replay(context, corpus, join(recorded, corpus));
  }
};
