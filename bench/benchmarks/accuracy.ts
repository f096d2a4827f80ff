import { join } from "node:path";
import {
  type Benchmark,
  type Context,
  doctune,
  documentsIn,
  labelledCorpora,
  needed,
  optimizeOnEval,
  percent,
  readJson,
  scoreOutside,
} from "@/bench/benchmark";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { TASKS } from "@/lib/schema/tasks";
import { scoreDocument } from "@/lib/scoring/score-document";
import { valueAt } from "@/lib/values/json";

const SURE = 0.95;

/** Optimizes on a copy of the corpus that has no test/, then extracts from test/. */
async function optimizeAndExtract(context: Context, corpus: string, name: string, options: string[]) {
  const source = join(context.corpora, corpus);
  const predictions = join(context.scratch, corpus, `${name}-predictions`);
  const { seconds, out, home } = await optimizeOnEval(context, corpus, name, options);
  const config = join(out, "config.yaml");
  await doctune(["extract", "--config", config, join(source, "test"), "--out", predictions, "--details"], home);
  return { seconds, out, predictions, ...(await scoreOutside(context, join(source, "test"), predictions)) };
}

/** The share of cells given a confidence of 0.95 or more, and the share of those that are right by value. */
async function calibration(source: string, predictions: string) {
  const schema = fromJsonSchema({ ...(await readJson(join(source, "schema.json"))), "x-compare": "value" });
  let [all, sure, right] = [0, 0, 0];
  for (const id of await documentsIn(join(source, "test"))) {
    const truth = await readJson(join(source, "test", `${id}.json`));
    const [values, details] = await Promise.all(
      ["json", "details.json"].map((ending) => readJson(join(predictions, `${id}.${ending}`)).catch(() => null)),
    );
    for (const { actualAt, outcome } of scoreDocument({ schema, truth, values }).cells) {
      const isSure = actualAt !== null && Number(valueAt(details, [actualAt, "confidence"])) >= SURE;
      all++;
      sure += Number(isSure);
      right += Number(isSure && outcome === "right");
    }
  }
  return { Sure: percent(sure / all), "Right when sure": sure > 0 ? percent(right / sure) : "" };
}

/** `doctune optimize` at its defaults on each corpus, beside a run that stops at the learner's default settings. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  for (const corpus of await labelledCorpora(context)) {
    const searched = await optimizeAndExtract(context, corpus, "searched", []);
    const { task } = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
    const defaults = await optimizeAndExtract(context, corpus, "defaults", [
      "--iterations",
      `${TASKS[task].stages.length}`,
    ]);
    const report = await readJson(join(searched.out, "report.json"));
    yield {
      Corpus: corpus,
      Test: searched.accuracy.toFixed(1),
      "Test, exact": searched.exact.toFixed(1),
      "Tuning, exact": percent(Number(valueAt(report, ["eval", "accuracy"]))),
      "Learner's defaults": defaults.accuracy.toFixed(1),
      "Search adds": (searched.accuracy - defaults.accuracy).toFixed(1),
      Seconds: Math.round(searched.seconds),
      ...(await calibration(join(context.corpora, corpus), searched.predictions)),
    };
  }
};
