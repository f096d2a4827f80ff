import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { meanBy, sumBy } from "es-toolkit";
import { type Benchmark, labelledIn, percent } from "@/bench/benchmark";
import { isCovered, singleValues } from "@/bench/proposal-scores";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { fallBackTo } from "@/lib/errors";
import { createCompute } from "@/lib/pipeline/compute";

/**
 * Proposes fields from each document alone, with no model, and counts the true single values that a proposal has as its
 * example. It takes a corpus's eval/, or test/ where each document has a schema of its own, and prints totals only.
 */
export const run: Benchmark = async function* ({ corpora, only, scratch, cache }) {
  const compute = createCompute(cache ?? scratch);
  for (const corpus of only.length > 0 ? only : await readdir(corpora)) {
    const folder = join(corpora, corpus, existsSync(join(corpora, corpus, "schema.json")) ? "eval" : "test");
    if (!existsSync(folder)) continue;
    if (folder.endsWith("test") && !(await readdir(folder)).some((name) => name.endsWith(".schema.json"))) continue;
    const results = [];
    for (const { file, truth } of await labelledIn(folder)) {
      if ("class" in truth || "sections" in truth) continue;
      // A document that cannot be read counts, with nothing covered.
      const { proposals } = await compute
        .proposeFields({ parts: [{ file }], read: readSettingsSchema.parse({}) })
        .catch(fallBackTo({ proposals: [] }));
      const [labels, ticked] = [singleValues(truth), proposals.filter(({ isLikely }) => isLikely)];
      const covered = (by: typeof proposals) => labels.filter(([, label]) => isCovered(label, by)).length;
      results.push({ labels, proposals, ticked, covered: covered(proposals), byTicked: covered(ticked) });
    }
    const labels = sumBy(results, (each) => each.labels.length);
    if (labels === 0) continue;
    yield {
      Corpus: corpus,
      "True single values": labels,
      Covered: percent(sumBy(results, (each) => each.covered) / labels),
      "Proposed a document": meanBy(results, (each) => each.proposals.length).toFixed(1),
      "Covered by those ticked": percent(sumBy(results, (each) => each.byTicked) / labels),
      "Ticked a document": meanBy(results, (each) => each.ticked.length).toFixed(1),
    };
  }
};
