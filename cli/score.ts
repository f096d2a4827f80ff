import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Command, Option } from "commander";
import { DocTuneError, messageOf } from "@/lib/errors";
import { checkLabel } from "@/lib/schema/check-label";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { printSummary } from "@/lib/scoring/print-summary";
import type { ScoredDocument } from "@/lib/scoring/score";
import { scoreDocument } from "@/lib/scoring/score-document";
import { summarize } from "@/lib/scoring/summarize";
import { isFolder } from "./is-folder";
import { readJson } from "./read-json";

type Options = { schema: string; compare?: "exact" | "value" | "tolerant"; errors?: boolean; json?: boolean };

const isLabelFile = (name: string) => /\.json$/i.test(name) && !/^\.|(^|\.)schema\.json$|\.details\.json$/i.test(name);
const idOf = (name: string) =>
  basename(name)
    .replace(/\.json$/i, "")
    .normalize();

async function pairFiles(labels: string, predictions: string) {
  const [manyLabels, manyPredictions] = [await isFolder(labels), await isFolder(predictions)];
  if (!manyLabels && !manyPredictions) return [{ id: idOf(labels), label: labels, prediction: predictions }];
  if (!manyPredictions) throw new DocTuneError("invalid", "A folder of labels needs a folder of predictions.");
  const filesIn = async (folder: string) =>
    (await readdir(folder)).filter(isLabelFile).map((name) => join(folder, name));
  const predicted = new Map((await filesIn(predictions)).map((path) => [idOf(path), path]));
  return (manyLabels ? await filesIn(labels) : [labels]).map((label) => {
    const id = idOf(label);
    return { id, label, prediction: predicted.get(id) ?? join(predictions, `${id}.json`) };
  });
}

async function score(labels: string, predictions: string, options: Options): Promise<void> {
  const schema = fromJsonSchema(await readJson(options.schema));
  if (options.compare) schema.compare = { method: options.compare };
  const documents: ScoredDocument[] = [];
  for (const { id, label, prediction } of await pairFiles(labels, predictions)) {
    const truth = await readJson(label);
    for (const problem of checkLabel(schema, truth).slice(0, 3)) console.error(`${label}: ${problem}`);
    const values = await readJson(prediction).catch((error) => {
      console.error(`${messageOf(error)} Every cell of ${id} counts as wrong.`);
      return null;
    });
    documents.push({ id, segment: null, ...scoreDocument({ schema, truth, values }) });
  }
  const summary = summarize(documents);
  if (documents.length === 0) throw new DocTuneError("invalid", `${labels} holds no label files (<name>.json).`);
  if (documents.every(({ cells }) => cells.length === 0) && summary.rows.tp === 0)
    throw new DocTuneError("invalid", "There is nothing to score: the labels hold none of the schema's fields.");

  const mistakes = documents.flatMap(({ id, cells }) =>
    options.errors ? cells.filter(({ outcome }) => outcome !== "right").map((cell) => ({ document: id, ...cell })) : [],
  );
  if (options.json) return console.log(JSON.stringify({ ...summary, ...(options.errors && { mistakes }) }));
  for (const { document, expectedAt, actualAt, outcome, expected, actual } of mistakes) {
    const values = `expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`;
    console.log(`${document} ${expectedAt ?? actualAt} ${outcome}: ${values}`);
  }
  console.log(printSummary(summary));
}

export function define(command: Command): void {
  const compare = new Option("--compare <method>", "for fields that name no comparator of their own");
  command
    .argument("<labels>", "a JSON file of true values, or a folder of them")
    .argument("<predictions>", "a JSON file, or a folder of files named as the labels are")
    .requiredOption("--schema <file>", "the JSON Schema of both")
    .addOption(compare.choices(["exact", "value", "tolerant"]))
    .option("--errors", "list every wrong cell")
    .option("--json", "print the figures as JSON, with shares from 0 to 1")
    .action(score);
}
