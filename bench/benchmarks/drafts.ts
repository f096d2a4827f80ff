import { join } from "node:path";
import { mean } from "es-toolkit";
import { type Benchmark, cpuSeconds, labelledCorpora, labelledIn, percent, readJson } from "@/bench/benchmark";
import { enteredValues } from "@/lib/labels/plain-values";
import { createCompute } from "@/lib/pipeline/compute";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Schema } from "@/lib/schema/schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { trainDrafter } from "@/lib/server/labels/drafter";
import type { JsonObject } from "@/lib/values/json";

const WARM_UP = 5;

function shareRight(schema: Schema, drafts: { truth: JsonObject; values: JsonObject }[]): string {
  const cells = drafts.flatMap((draft) => scoreDocument({ schema, ...draft }).cells);
  return percent(mean(cells.map(({ outcome }) => Number(outcome === "right"))));
}

/** Confirms each corpus's eval/ in the order of its names, drafting every document from those before it. */
export const run: Benchmark = async function* (context) {
  for (const corpus of await labelledCorpora(context)) {
    const schema = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
    const documents = await labelledIn(join(context.corpora, corpus, "eval"));
    const environment = { compute: createCompute(context.scratch) };
    const drafts: { truth: JsonObject; values: JsonObject }[] = [];
    const seconds: number[] = [];
    for (const { file } of documents) await (await trainDrafter(schema, [], environment))(file);
    for (const [index, { file, truth }] of documents.entries()) {
      seconds[index] = await cpuSeconds(async () => {
        const drafter = await trainDrafter(schema, documents.slice(0, index), environment);
        drafts.push({ truth, values: enteredValues(schema, (await drafter(file)).draft) });
      });
    }
    const byValue: Schema = { ...schema, compare: { method: "value" } };
    yield {
      Corpus: corpus,
      "Documents 1 to 5, exact": shareRight(schema, drafts.slice(0, WARM_UP)),
      "From document 6, exact": shareRight(schema, drafts.slice(WARM_UP)),
      "From document 6, by value": shareRight(byValue, drafts.slice(WARM_UP)),
      "Slowest redraft, CPU s": Math.max(...seconds).toFixed(2),
    };
  }
};
