import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { meanBy } from "es-toolkit";
import { type Benchmark, labelledCorpora, labelledIn, needed, readJson, scoreOutside } from "@/bench/benchmark";
import { startingConfig } from "@/lib/config/config";
import { createCompute } from "@/lib/pipeline/compute";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { seededRandom, shuffled } from "@/lib/random";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";

/** How many labelled documents, and how many draws of them. Few documents teach more or less by which they are. */
const SIZES = [
  { labels: 0, draws: 1 },
  { labels: 1, draws: 3 },
  { labels: 5, draws: 3 },
  { labels: 10, draws: 2 },
  { labels: 25, draws: 1 },
];

/** Accuracy on test/ of each extraction corpus, with the learner at its defaults, by how much of eval/ it has seen. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const environment = { compute: createCompute(context.cache ?? context.scratch) };
  const curves: number[][] = [];
  const rowOf = (name: string, curve: number[]) => ({
    Corpus: name,
    ...Object.fromEntries(SIZES.map(({ labels }, at) => [`${labels} labelled`, curve[at].toFixed(1)])),
  });

  for (const corpus of await labelledCorpora(context)) {
    const folder = join(context.corpora, corpus);
    const schema = fromJsonSchema(await readJson(join(folder, "schema.json")));
    if (schema.task !== "extraction") continue;
    const start = startingConfig(schema);
    const config = { ...start, extract: { ...start.extract, method: "learned" as const } };
    const [tuning, test] = await Promise.all(["eval", "test"].map((split) => labelledIn(join(folder, split))));
    const predictions = join(context.scratch, corpus);
    await mkdir(predictions);

    const curve: number[] = [];
    for (const { labels, draws } of SIZES) {
      let sum = 0;
      for (let draw = 0; draw < draws; draw++) {
        const documents = shuffled(tuning, seededRandom(draw)).slice(0, labels);
        const fitted =
          labels > 0 ? await fitConfig({ config, documents, environment }) : { config: start, files: new Map() };
        for (const { id, file } of test) {
          const { values } = await runPipeline({ fitted, file, environment });
          await writeFile(join(predictions, `${id}.json`), JSON.stringify(values ?? null));
        }
        sum += (await scoreOutside(context, join(folder, "test"), predictions)).accuracy;
      }
      curve.push(sum / draws);
    }
    curves.push(curve);
    yield rowOf(corpus, curve);
  }
  yield rowOf(
    "Mean",
    SIZES.map((_, at) => meanBy(curves, (curve) => curve[at])),
  );
};
