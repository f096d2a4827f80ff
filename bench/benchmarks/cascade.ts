import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { groupBy, intersection, meanBy } from "es-toolkit";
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
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { assignFolds } from "@/lib/optimizer/folds";
import { surveyCascade, thresholdWithin } from "@/lib/optimizer/search/cascade-threshold";
import { createCompute } from "@/lib/pipeline/compute";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { withReuse } from "@/lib/pipeline/reuse";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";

/** Two of those that the search tries. */
const BUDGETS = { "a third": 1 / 3, all: 1 };

async function replay(context: Context, corpus: string, answers: string) {
  const source = join(context.corpora, corpus);
  const schema = fromJsonSchema(await readJson(join(source, "schema.json")));
  const compute = withReuse(createCompute(context.cache ?? context.scratch));
  const documents = assignFolds(await labelledIn(join(source, "eval")), 1);
  const learning = patchConfig(startingConfig(schema), { extract: { method: "learned" } });
  const { config, files } = await fitConfig({ config: learning, documents, environment: { compute } });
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
    await mkdir(predictions, { recursive: true });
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
  const results = [
    { ...alone, below: "" },
    { ...(await measure("No model", {})), below: "" },
  ];
  const survey = await surveyCascade({ config, documents, environment: { compute } });
  const cascade = cascadeSettingsSchema.parse({});
  for (const [words, budget] of Object.entries(BUDGETS)) {
    const { below = 0 } = thresholdWithin(survey, cascade, budget) ?? {};
    const extract = { method: "cascade", model: { name: "replay" }, cascade: { ...cascade, below } };
    results.push({ ...(await measure(`Cascade for ${words}`, extract)), below: String(below) });
  }
  return results.map((result) => ({ ...result, corpus, share: result.tokens / alone.tokens }));
}

type Replayed = Pick<
  Awaited<ReturnType<typeof replay>>[number],
  "corpus" | "name" | "below" | "accuracy" | "tokens" | "share"
>;

const row = ({ corpus, name, below, accuracy, tokens, share }: Replayed) => ({
  Corpus: corpus,
  Replay: name,
  Threshold: below,
  Test: accuracy.toFixed(1),
  "Input tokens": Math.round(tokens),
  "Share, %": percent(share),
});

/** A replay of a model's recorded answers on test/, through a cascade whose threshold was set on eval/ alone. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const recorded = join(needed(context, "peers"), "model-answers");
  const all: Replayed[] = [];
  for (const corpus of intersection(await labelledCorpora(context), await readdir(recorded))) {
    const results = await replay(context, corpus, join(recorded, corpus));
    yield* results.map(row);
    all.push(...results);
  }
  for (const [name, results] of Object.entries(groupBy(all, ({ name }) => name))) {
    const [accuracy, tokens, share] = (["accuracy", "tokens", "share"] as const).map((figure) =>
      meanBy(results, (result) => result[figure]),
    );
    yield row({ corpus: "Mean", name, below: "", accuracy, tokens, share });
  }
};
