import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mean } from "es-toolkit";
import { type Benchmark, cpuSeconds, documentsIn, percent, readJson } from "@/bench/benchmark";
import { writeStatements } from "@/bench/statements";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { hashBytes } from "@/lib/hash";
import { continueTable } from "@/lib/learning/tables/continue-table";
import { findTable } from "@/lib/learning/tables/find-table";
import { learnTable } from "@/lib/learning/tables/learn-table";
import type { TableModel } from "@/lib/learning/tables/table-model";
import { writeSample } from "@/lib/sample/write-sample";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { tally } from "@/lib/scoring/tally";
import type { Json } from "@/lib/values/json";

const FOLDS = 5;

async function measure(folder: string, layoutField: string) {
  const schema = fromJsonSchema(await readJson(join(folder, "schema.json")));
  const [field] = schema.fields.filter((each) => each.kind === "list");
  const documents = await Promise.all(
    (await documentsIn(join(folder, "eval"))).map(async (id, index) => {
      const [path, label] = [join(folder, "eval", `${id}.pdf`), await readJson(join(folder, "eval", `${id}.json`))];
      const file = { path, hash: hashBytes(await readFile(path)) };
      const pages = await readDocument({ file, settings: readSettingsSchema.parse({}) });
      return { pages, value: label[field.name] as Json[], fold: index % FOLDS, layout: label[layoutField] };
    }),
  );
  type Document = (typeof documents)[number];
  const accuracy = (results: { truth: Json; found: Json }[]) => {
    const scores = results.map(({ truth, found }) =>
      scoreDocument({ schema, truth: { [field.name]: truth }, values: { [field.name]: found } }),
    );
    return percent(tally(scores.flatMap(({ cells }) => cells)).accuracy);
  };
  const fits: number[] = [];
  const leavingOut = async (groupOf: (document: Document) => Json) => {
    const models = new Map<Json, TableModel>();
    for (const group of new Set(documents.map(groupOf))) {
      const examples = documents.filter((document) => groupOf(document) !== group);
      fits.push(await cpuSeconds(() => models.set(group, learnTable({ field, examples, settings: {} }))));
    }
    return accuracy(
      documents.map((each) => ({
        truth: each.value,
        found: findTable(models.get(groupOf(each)) as TableModel, each.pages).value,
      })),
    );
  };
  const continued = documents.map(({ pages, value }) => ({
    truth: value.slice(2),
    found: continueTable({ field, pages, rows: value.slice(0, 2) }).value,
  }));
  return {
    "Names alone": await leavingOut(() => "all"),
    "From two rows": accuracy(continued),
    "Layout left out": await leavingOut(({ layout }) => layout),
    "Cross-validated": await leavingOut(({ fold }) => fold),
    "CPU s a fit": mean(fits.slice(-FOLDS)).toFixed(2),
  };
}

/** The table learner on generated documents, by exact match, with less and less to learn from. */
export const run: Benchmark = async function* ({ scratch }) {
  await writeSample(join(scratch, "invoices"), { documents: 96, scans: 0, seed: 2 });
  yield { Documents: "48 invoices", ...(await measure(join(scratch, "invoices"), "vendor")) };
  await writeStatements(join(scratch, "statements"), 32);
  yield { Documents: "32 bank statements", ...(await measure(join(scratch, "statements"), "bank")) };
};
