import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isEqual } from "es-toolkit";
import { type Benchmark, doctune, needed, percent, scoreOutside } from "@/bench/benchmark";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { RowCounts, Summary } from "@/lib/scoring/score";
import { scoreDocument } from "@/lib/scoring/score-document";
import type { JsonObject } from "@/lib/values/json";

type Case = { schema: JsonObject; truth: JsonObject; prediction: JsonObject; rows: RowCounts };

/** Our scorer against two others: Stickler's recorded row counts, and the outside scorer on a model's answers. */
export const run: Benchmark = async function* (context) {
  const peers = needed(context, "peers");
  const lines = (await readFile(join(peers, "stickler-cases.jsonl"), "utf8")).trim().split("\n");
  const agreeing = lines.filter((line) => {
    const { schema, truth, prediction, rows }: Case = JSON.parse(line);
    return isEqual(scoreDocument({ schema: fromJsonSchema(schema), truth, values: prediction }).rows, rows);
  });
  yield { Check: "Cases with Stickler's row counts", Ours: agreeing.length, Theirs: lines.length };

  for (const corpus of await readdir(join(peers, "model-answers"))) {
    const folders = [join(context.corpora, corpus, "test"), join(peers, "model-answers", corpus)] as const;
    const theirs = await scoreOutside(context, ...folders);
    for (const [method, figure] of Object.entries({ value: theirs.accuracy, exact: theirs.exact })) {
      const options = ["--schema", join(context.corpora, corpus, "schema.json"), "--compare", method, "--json"];
      const ours: Summary = JSON.parse((await doctune(["score", ...folders, ...options], context.scratch)).stdout);
      yield { Check: `${corpus}, ${method}`, Ours: percent(ours.accuracy), Theirs: figure.toFixed(1) };
    }
  }
};
