import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import {
  type Benchmark,
  type Context,
  doctune,
  documentsIn,
  labelledCorpora,
  needed,
  percent,
  readJson,
  scoreOutside,
  timed,
} from "@/bench/benchmark";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { hasOwnFields, TASKS } from "@/lib/schema/tasks";
import { scoreDocument } from "@/lib/scoring/score-document";
import { valueAt } from "@/lib/values/json";

type Report = { best: number; eval: { accuracy: number } };

/** Optimizes on a corpus as a user would, then extracts from its test/ and has that scored outside DocTune. */
async function optimizeAndExtract(context: Context, corpus: string, name: string, options: string[] = []) {
  const source = join(context.corpora, corpus);
  const [home, out, predictions] = ["home", name, `${name}-predictions`].map((part) =>
    join(context.scratch, corpus, part),
  );
  // Only the first run of a corpus makes its home, and a second finds the pages read.
  if ((await mkdir(home, { recursive: true })) && context.cache) await symlink(context.cache, join(home, "cache"));
  const cost = await timed('node bin/doctune.js optimize "$@"', [source, "--out", out, ...options], home);
  const config = join(out, "config.yaml");
  await doctune(["extract", "--config", config, join(source, "test"), "--out", predictions, "--details"], home);
  const report = (await readJson(join(out, "report.json"))) as Report;
  return { ...cost, report, predictions, ...(await scoreOutside(context, join(source, "test"), predictions)) };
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
    const searched = await optimizeAndExtract(context, corpus, "searched");
    const { task } = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
    // The first iterations learn one stage each. Unless a later one was kept, the winner is the defaults.
    const learning = TASKS[task].stages.length;
    const defaults =
      searched.report.best > learning
        ? await optimizeAndExtract(context, corpus, "defaults", ["--iterations", `${learning}`])
        : searched;
    const { single, inLists } = await countAutomated(join(context.corpora, corpus), searched.predictions);
    if (hasOwnFields({ task })) for (const name of ["values", "automated", "wrong"] as const) all[name] += single[name];
    yield {
      Corpus: corpus,
      Test: searched.accuracy.toFixed(1),
      "Test, exact": searched.exact.toFixed(1),
      "Tuning, exact": percent(searched.report.eval.accuracy),
      "Search adds": (searched.accuracy - defaults.accuracy).toFixed(1),
      "Search adds, exact": (searched.exact - defaults.exact).toFixed(1),
      Seconds: Math.round(searched.seconds),
      "CPU s": Math.round(searched.cpu),
      "Peak MB": searched.megabytes,
      ...sharesOf(single),
      ...sharesOf(inLists, ", in lists"),
    };
  }
  yield { Corpus: "All single values of extraction", ...sharesOf(all) };
};
