import { join } from "node:path";
import { type Benchmark, cpuSeconds, labelledIn, readJson, seconds } from "@/bench/benchmark";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { checkHealth } from "@/lib/health/check-health";
import { labelFromValues } from "@/lib/labels/from-values";
import { withReuse } from "@/lib/pipeline/reuse";
import { tuneV8 } from "@/lib/pipeline/tune-v8";
import { writeSample } from "@/lib/sample/write-sample";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { newCompute } from "@/lib/server/compute";
import { trainDrafter } from "@/lib/server/labels/drafter";
import { workOwner } from "@/lib/server/work-owner";

async function row(What: string, work: () => Promise<unknown>) {
  let wall = 0;
  const cpu = await cpuSeconds(async () => {
    wall = await seconds(work);
  });
  return { What, Seconds: wall.toFixed(2), "CPU s": cpu.toFixed(2) };
}

/** Label health on 50 imported invoices, and a draft while another project's scans are read, on a server's threads. */
export const run: Benchmark = async function* ({ corpora, scratch }) {
  const [sample, cacheDir] = ["sample", "cache"].map((name) => join(scratch, name));
  await writeSample(sample, { documents: 50, scans: 0, seed: 1 });
  const schema = fromJsonSchema(await readJson(join(sample, "schema.json")));
  const settings = readSettingsSchema.parse({});
  const [tuning, test] = await Promise.all(["eval", "test"].map((split) => labelledIn(join(sample, split))));
  const importing = newCompute({ cacheDir });
  await Promise.all([...tuning, ...test].map(({ file }) => importing.outline({ file, settings })));

  tuneV8();
  const compute = newCompute({ cacheDir });
  const environment = { compute: withReuse(compute) };
  function check(quick: boolean) {
    const documents = [...tuning, ...test].map(({ id, file, truth }, index) => ({
      ...{ id, name: id, file, layout: null, text: null },
      label: labelFromValues(schema, truth, { state: "confirmed", origin: "import" }).label,
      split: index < tuning.length ? ("eval" as const) : ("test" as const),
    }));
    return checkHealth({ schema, documents, environment, quick });
  }
  yield await row("Label health: the first findings, on threads that have yet to start", () => check(true));
  yield await row("Label health: the second opinions, after that", () => check(false));
  tuning[0].truth.invoice_number += "7";
  yield await row("Label health: all of it again, after one edit", () => check(false));

  const drafter = await trainDrafter(schema, tuning.slice(0, 5), { compute });
  const draft = (index: number) => workOwner.run("drafts", () => drafter(test[index].file));
  yield await row("A draft, with nothing else to do", () => draft(0));
  const scans = (await labelledIn(join(corpora, "sroie-receipts", "eval"))).slice(0, 12);
  const reading = workOwner.run("scans", () =>
    Promise.all(scans.map(({ file }) => compute.outline({ file, settings }))),
  );
  const whileReading = { "CPU s": "" };
  yield { ...(await row("A draft during OCR, with a spare thread to start", () => draft(1))), ...whileReading };
  yield { ...(await row("The next draft during OCR", () => draft(2))), ...whileReading };
  yield { ...(await row("What was then left of the OCR", () => reading)), ...whileReading };
};
