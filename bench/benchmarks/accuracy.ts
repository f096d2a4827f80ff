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
import { hasOwnFields, TASKS } from "@/lib/schema/tasks";
import { scoreDocument } from "@/lib/scoring/score-document";
import { valueAt } from "@/lib/values/json";

/** Optimizes on a copy of the corpus that has no test/, then extracts from test/. */
async function optimizeAndExtract(context: Context, corpus: string, name: string, options: string[]) {
  const source = join(context.corpora, corpus);
  const predictions = join(context.scratch, corpus, `${name}-predictions`);
  const { seconds, out, home } = await optimizeOnEval(context, corpus, name, options);
  const config = join(out, "config.yaml");
  await doctune(["extract", "--config", config, join(source, "test"), "--out", predictions, "--details"], home);
  return { seconds, out, predictions, ...(await scoreOutside(context, join(source, "test"), predictions)) };
}

type Counts = { values: number; automated: number; wrong: number };

/** Of the single values, and of the cells of lists: how many need no review, and how many of those are wrong by value. */
async function countAutomated(source: string, predictions: string) {
  const schema = fromJsonSchema({ ...(await readJson(join(source, "schema.json"))), "x-compare": "value" });
  const [single, inLists] = [0, 1].map((): Counts => ({ values: 0, automated: 0, wrong: 0 }));
  for (const id of await documentsIn(join(source, "test"))) {
    const truth = await readJson(join(source, "test", `${id}.json`));
    const [values, details] = await Promise.all(
      ["json", "details.json"].map((ending) => readJson(join(predictions, `${id}.${ending}`)).catch(() => null)),
    );
    for (const { field, actualAt, expectedAt, outcome } of scoreDocument({ schema, truth, values }).cells) {
      // A blank cell goes with its row, and a row that was missed with its list.
      const pointers = [actualAt, actualAt?.replace(/\/[^/]*$/, ""), expectedAt?.replace(/\/\d+(\/.*)?$/, "")];
      const [review] = pointers.flatMap((pointer) => (pointer ? (valueAt(details, [pointer, "review"]) ?? []) : []));
      const counts = field.includes("[]") ? inLists : single;
      counts.values++;
      counts.automated += Number(review === false);
      counts.wrong += Number(review === false && outcome !== "right");
    }
  }
  return { single, inLists };
}

const sharesOf = ({ values, automated, wrong }: Counts, suffix = "") => ({
  [`Automated${suffix}`]: values > 0 ? percent(automated / values) : "",
  [`Wrong among those${suffix}`]: automated > 0 ? percent(wrong / automated) : "",
});

/** `doctune optimize` at its defaults on each corpus, beside a run that stops at the learner's default settings. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const all: Counts = { values: 0, automated: 0, wrong: 0 };
  for (const corpus of await labelledCorpora(context)) {
    const searched = await optimizeAndExtract(context, corpus, "searched", []);
    const { task } = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
    const defaults = await optimizeAndExtract(context, corpus, "defaults", [
      "--iterations",
      `${TASKS[task].stages.length}`,
    ]);
    const report = await readJson(join(searched.out, "report.json"));
    const { single, inLists } = await countAutomated(join(context.corpora, corpus), searched.predictions);
    if (hasOwnFields({ task })) for (const name of ["values", "automated", "wrong"] as const) all[name] += single[name];
    yield {
      Corpus: corpus,
      Test: searched.accuracy.toFixed(1),
      "Test, exact": searched.exact.toFixed(1),
      "Tuning, exact": percent(Number(valueAt(report, ["eval", "accuracy"]))),
      "Learner's defaults": defaults.accuracy.toFixed(1),
      "Search adds": (searched.accuracy - defaults.accuracy).toFixed(1),
      Seconds: Math.round(searched.seconds),
      ...sharesOf(single),
      ...sharesOf(inLists, ", in lists"),
    };
  }
  yield { Corpus: "All single values of extraction", ...sharesOf(all) };
};
