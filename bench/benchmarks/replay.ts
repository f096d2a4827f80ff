import { readdir, readFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { memoize } from "es-toolkit";
import { type Benchmark, type Context, labelledCorpora, labelledIn, percent, readJson } from "@/bench/benchmark";
import { type Config, startingConfig } from "@/lib/config/config";
import { parseYaml } from "@/lib/config/parse-yaml";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { hashValue } from "@/lib/hash";
import { briefSchema } from "@/lib/optimizer/brief";
import { closeRun } from "@/lib/optimizer/close-run";
import { assignFolds } from "@/lib/optimizer/folds";
import { type FoldedDocument, measureOutOfFold } from "@/lib/optimizer/measure";
import { undoneIn } from "@/lib/optimizer/run-log";
import { Tuning } from "@/lib/optimizer/tuning";
import { createCompute } from "@/lib/pipeline/compute";
import { mapPlacedValues } from "@/lib/pipeline/placed-values";
import { withReuse } from "@/lib/pipeline/reuse";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { type Answer, type ModelRequest, type Models, usageOf } from "@/lib/providers/model";
import { estimateTokens } from "@/lib/providers/tokens";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Schema } from "@/lib/schema/schema";
import { targetsOf } from "@/lib/schema/targets";
import { nest, valueAt } from "@/lib/values/json";

const REPLAYS = "bench/replays";

type Edit = {
  title: string;
  patch: ConfigPatch;
  discarded?: boolean;
  from?: number;
  right?: number;
  examples?: number;
};
type Step = { title: string; config: Config; right: number };

/** The config that each edit gave when it was made, whatever is kept this time. */
function stepsOf(edits: Edit[], schema: Schema, documents: FoldedDocument[]): Step[] {
  const steps: Step[] = [];
  let kept = startingConfig(schema);
  for (const { title, patch, discarded, from, right = 1, examples } of edits) {
    const shown = examples && { documents: documents.slice(-examples).map(({ file }) => file.hash) };
    const base = from === undefined ? kept : steps[from].config;
    const config = patchConfig(base, shown ? { extract: { model: { examples: shown } } } : patch);
    steps.push({ title, config, right });
    if (!discarded) kept = config;
  }
  return steps;
}

/**
 * Stands in for a model, and counts the tokens that it is sent. It answers from the labels, with the share of cells
 * right that the step calls for. A fifth of the cells draw their luck anew for each prompt, so an edit breaks some too.
 */
function standIn(schema: Schema, documents: FoldedDocument[], rightOf: (prompt: string) => number) {
  const sent = { tokens: 0 };
  const luck = (...of: unknown[]) => Number.parseInt(hashValue(of).slice(0, 8), 16) / 2 ** 32;

  function answer(name: string, request: ModelRequest): Answer {
    const { truth } = documents.find(({ file }) => file.hash === request.document) as FoldedDocument;
    const prompt = keyOf(name, request);
    const values = targetsOf(schema)
      .filter(({ names }) => valueAt(request.output, ["properties", names[0]]))
      .map((target) => ({
        names: target.names,
        value: mapPlacedValues(target, valueAt(truth, target.names), ({ path, steps, value }) => {
          const cell = [request.document, path, steps];
          return (luck("fickle", cell) < 0.2 ? luck(prompt, cell) : luck(cell)) < rightOf(prompt) ? value : "?";
        }),
      }));
    const input = estimateTokens(request);
    sent.tokens += input;
    const message = { role: "assistant" as const, text: JSON.stringify(nest(values)), toolCalls: [] };
    return { message, usage: usageOf({ input }), cutOff: false, cost: input / 1e6, milliseconds: 0, cached: false };
  }

  /** With a `cache`, a request that has been answered is not sent again, as on a server. */
  const models = (cache?: Map<string, Answer>): Models => ({
    ...createModels({ endpoints: [], budget: memoryBudget() }),
    get: (name = "") => ({
      name,
      price: null,
      contextTokens: null,
      async ask(request) {
        const reply = cache?.get(keyOf(name, request)) ?? answer(name, request);
        cache?.set(keyOf(name, request), reply);
        return reply;
      },
    }),
  });
  return { sent, models };
}

const keyOf = (model: string, { signal: _, ...request }: ModelRequest) =>
  hashValue(JSON.stringify([model, request], (name, value) => (name === "bytes" ? undefined : value)));

async function replay(context: Context, corpus: string) {
  const schema = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
  const documents = assignFolds(await labelledIn(join(context.corpora, corpus, "eval")), 1);
  const steps = stepsOf(
    parseYaml(await readFile(join(REPLAYS, `${corpus}.yaml`), "utf8")) as Edit[],
    schema,
    documents,
  );
  const own = createCompute(context.cache ?? context.scratch);
  const compute = withReuse({ ...own, render: memoize(own.render, { getCacheKey: hashValue }) });

  // A prompt is answered as well as it was when it was first sent, which is in the plain pass, step by step.
  let [right, plainBest] = [1, 0];
  const { sent, models } = standIn(
    schema,
    documents,
    memoize((_prompt: string) => right),
  );
  for (const step of steps) {
    right = step.right;
    const environment = { compute, models: models() };
    plainBest = Math.max(
      plainBest,
      (await measureOutOfFold({ schema, documents, config: step.config, environment })).summary.accuracy,
    );
  }
  const plain = sent.tokens;

  const closing = { compute, models: models(new Map()) };
  const brief = briefSchema.parse({ models: ["large", "small"] });
  const environment = { ...closing, fieldAnswers: new Map() };
  right = steps[0].right;
  const tuning = await Tuning.open({ brief, schema, documents, environment, start: steps[0].config });
  for (const { title, config, ...step } of steps.slice(1)) {
    right = step.right;
    const { iteration } = await tuning.attempt({ key: title, title, hypothesis: "", config });
    console.error(`${corpus}: ${title}. ${iteration.verdict}`);
  }
  await closeRun(tuning, "", closing);
  if (!tuning.isWhole(tuning.best.measurement)) throw new Error("The winner was not run in full.");
  return {
    corpus,
    edits: steps.length - 1,
    kept:
      tuning.iterations.filter(({ number, kept }) => kept && number > 0 && number < steps.length).length -
      undoneIn(tuning.iterations).length,
    plain,
    plainBest,
    ours: sent.tokens - plain,
    winner: tuning.best.measurement,
  };
}

/** The tokens that measuring a run's edits sends, against reading every document in every iteration. */
export const run: Benchmark = async function* (context) {
  const corpora = await labelledCorpora(context);
  const total = { edits: 0, kept: 0, plain: 0, ours: 0 };
  const figures = ({ edits, kept, plain, ours }: typeof total) => ({
    Edits: edits,
    Kept: kept,
    "Tokens, every document every time": plain,
    "Tokens, DocTune": ours,
    "Share (%)": percent(ours / plain),
  });
  for (const { name } of (await readdir(REPLAYS)).map(parse).filter(({ name }) => corpora.includes(name))) {
    const result = await replay(context, name);
    for (const figure of ["edits", "kept", "plain", "ours"] as const) total[figure] += result[figure];
    yield {
      Replay: name,
      ...figures(result),
      "Best, plain": percent(result.plainBest),
      "Winner, in full": percent(result.winner.summary.accuracy),
    };
  }
  if (total.plain > 0) yield { Replay: "Together", ...figures(total), "Best, plain": "", "Winner, in full": "" };
};
