import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, labelledIn, needed, readJson, scoreOutside } from "@/bench/benchmark";
import { startingConfig } from "@/lib/config/config";
import { createCompute } from "@/lib/pipeline/compute";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";

/** Accuracy with no labels and no model, on unrelated documents that each have a schema of their own. */
export const run: Benchmark = async function* (context) {
  needed(context, "scorer");
  const environment = { compute: createCompute(context.cache ?? context.scratch) };
  const folder = join(context.corpora, "docubench-varied", "test");
  const documents = await labelledIn(folder);
  for (const { id, file } of documents) {
    const config = startingConfig(fromJsonSchema(await readJson(join(folder, `${id}.schema.json`))));
    const { values } = await runPipeline({ fitted: { config, files: new Map() }, file, environment });
    await writeFile(join(context.scratch, `${id}.json`), JSON.stringify(values ?? null));
  }
  const { accuracy, cells } = await scoreOutside(context, folder, context.scratch);
  yield { Documents: documents.length, Cells: cells, Accuracy: accuracy.toFixed(1) };
};
