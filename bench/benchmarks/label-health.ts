import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { mapValues } from "es-toolkit";
import { type Benchmark, labelledCorpora, percent, readJson } from "@/bench/benchmark";
import { documentFile } from "@/cli/each-document";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { Page } from "@/lib/documents/page";
import { checkHealth } from "@/lib/health/check-health";
import { labelFromValues } from "@/lib/labels/from-values";
import { createCompute } from "@/lib/pipeline/compute";
import { type Random, seededRandom } from "@/lib/random";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { inferKind } from "@/lib/values/infer-kind";
import type { Json } from "@/lib/values/json";
import { sameValue } from "@/lib/values/kinds/compare";

const ROUNDS = 5;
const SHARE_PLANTED = 0.1;

const pick = <Item>(items: Item[], random: Random) => items[Math.floor(random() * items.length)];

/** A slip of one character, another document's value, other text of the same kind from the page, or a blank. */
function mistake(value: string, others: Json[], pages: Page[], random: Random): Json | undefined {
  const at = pick([...value.matchAll(/[a-z\d]/gi)], random)?.index ?? 0;
  const slip = /\d/.test(value[at]) ? pick([..."0123456789"], random) : pick([..."abcdefghijklmnopqrstuvwxyz"], random);
  const length = value.split(" ").length;
  const runs = (pages[0]?.lines ?? []).flatMap((line) =>
    line.map((_, start) =>
      line
        .slice(start, start + length)
        .map(({ text }) => text)
        .join(" "),
    ),
  );
  const alike = runs.filter(
    (run) => inferKind([run]) === inferKind([value]) && /\d/.test(run) === /\d/.test(value) && run.length > 3,
  );
  return pick(
    [value.slice(0, at) + slip + value.slice(at + 1), pick(others, random), pick(alike, random), null],
    random,
  );
}

/** Plants wrong labels in eval/ at random. Any other value that is flagged counts as a false alarm, even a real fault. */
export const run: Benchmark = async function* (context) {
  const environment = { compute: createCompute(join(context.scratch, "cache")) };
  for (const corpus of await labelledCorpora(context)) {
    const schema = fromJsonSchema(await readJson(join(context.corpora, corpus, "schema.json")));
    if (!hasOwnFields(schema)) continue;
    const folder = join(context.corpora, corpus, "eval");
    const documents = [];
    for (const name of (await readdir(folder)).filter((each) => !each.endsWith(".json"))) {
      const file = await documentFile(join(folder, name));
      const pages = await environment.compute.read({ file, settings: readSettingsSchema.parse({}) });
      documents.push({ name, file, pages, truth: await readJson(join(folder, name.replace(/\.\w+$/, ".json"))) });
    }

    const tally = { planted: 0, found: 0, falseAlarms: 0, conventions: "" };
    for (let round = 0; round <= ROUNDS; round++) {
      const random = seededRandom(round);
      const planted = new Set<string>();
      const truths = documents.map(({ truth }) => truth);
      const spoiled = documents.map(({ name, file, pages, truth }) => {
        const values = mapValues(truth, (value, field) => {
          if (round === 0 || typeof value !== "string" || random() > SHARE_PLANTED) return value;
          const wrong = mistake(
            value,
            truths.map((other) => other[field]),
            pages,
            random,
          );
          if (wrong === undefined || sameValue({ kind: "text", comparator: { method: "value" } }, value, wrong))
            return value;
          planted.add(`${name}/${field}`);
          return wrong;
        });
        const { label } = labelFromValues(schema, values, { state: "confirmed", origin: "import" });
        return { id: name, name, file, label, split: "eval" as const, layout: null, text: null };
      });
      const { findings } = await checkHealth({ schema, documents: spoiled, environment });
      const conventions = findings.filter(({ kind }) => kind === "convention");
      const flagged = findings
        .flatMap((finding) => (conventions.includes(finding) ? [] : finding.spots))
        .filter(({ place }) => place);
      const found = flagged.filter(({ documentId, place }) => planted.has(documentId + place)).length;
      if (round === 0) tally.conventions = [...new Set(conventions.map(({ title }) => title.split(":")[0]))].join(", ");
      else {
        tally.planted += planted.size;
        tally.found += found;
        tally.falseAlarms += flagged.length - found;
      }
    }
    yield {
      Corpus: corpus,
      Planted: tally.planted,
      Found: percent(tally.found / tally.planted),
      "False alarms for each true one": (tally.falseAlarms / tally.found).toFixed(2),
      "Conventions in conflict, unplanted": tally.conventions,
    };
  }
};
