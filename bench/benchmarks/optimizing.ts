import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { Benchmark } from "@/bench/benchmark";
import { writeMistypedSample } from "@/bench/mistyped-sample";
import { timedRun } from "@/bench/timed-run";

/** A search on 25 generated text-layer invoices with 25 more held out, or on the corpus that is named. */
export const run: Benchmark = async function* ({ corpora, only: [corpus], scratch }) {
  const folder = corpus ? join(corpora, corpus) : join(scratch, "sample");
  if (!corpus) await writeMistypedSample(folder, { eval: 25, test: 25 });
  yield timedRun("To the first learned config, tested and written", folder, scratch, ["--iterations", "1"]);
  yield timedRun("The whole search", folder, scratch);

  const alone = join(scratch, "alone");
  for (const entry of ["schema.json", "eval"]) await cp(join(folder, entry), join(alone, entry), { recursive: true });
  yield timedRun("With no test set, and so a nested cross-validation", alone, scratch);
};
