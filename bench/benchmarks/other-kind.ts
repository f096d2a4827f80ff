import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { uniqBy } from "es-toolkit";
import { type Benchmark, labelledCorpora, labelledIn, readJson } from "@/bench/benchmark";
import { documentFile } from "@/cli/each-document";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { DocumentFile } from "@/lib/documents/page";
import { groupLayouts, isOfLayout } from "@/lib/labels/layouts";
import { isOfOtherKind } from "@/lib/matching/other-kind";
import { createCompute } from "@/lib/pipeline/compute";
import { generateSample } from "@/lib/sample/generate-sample";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { hasOwnFields } from "@/lib/schema/tasks";

function isSetAside(sketch: number[], tuning: number[][]): boolean {
  const layouts = groupLayouts(tuning);
  const known = uniqBy([...tuning.entries()], ([at]) => layouts[at]).map(([, each]) => each);
  return !known.some((each) => isOfLayout(sketch, each)) && isOfOtherKind(sketch, known);
}

/**
 * Each tuning set in turn is a project's, and gets the documents of the others. It also gets each of its own as a new
 * layout: with every document of that layout taken out of the set.
 */
export const run: Benchmark = async function* (context) {
  const compute = createCompute(context.cache ?? join(context.scratch, "cache"));
  const sketchOf = async (file: DocumentFile) =>
    (await compute.fingerprint({ file, settings: readSettingsSchema.parse({}) })).sketch;
  const sets: Record<string, number[][]> = { sample: [] };
  for await (const { name, bytes } of generateSample({ documents: 24, scans: 0 })) {
    await writeFile(join(context.scratch, name), bytes);
    sets.sample.push(await sketchOf(await documentFile(join(context.scratch, name))));
  }
  for (const corpus of await labelledCorpora(context)) {
    if (!hasOwnFields(fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json"))))) continue;
    sets[corpus] = [];
    for (const { file } of await labelledIn(join(context.corpora, corpus, "eval")))
      sets[corpus].push(await sketchOf(file));
  }

  for (const [Project, tuning] of Object.entries(sets)) {
    const counts = Object.entries(sets).map(([name, sent]) => {
      const setFor = (sketch: number[]) =>
        sent === tuning ? tuning.filter((each) => !isOfLayout(sketch, each)) : tuning;
      return [name, `${sent.filter((sketch) => isSetAside(sketch, setFor(sketch))).length}/${sent.length}`];
    });
    yield { Project, ...Object.fromEntries(counts) };
  }
};
