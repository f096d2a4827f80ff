import { join } from "node:path";
import type { Benchmark } from "@/bench/benchmark";
import { writeMistypedSample } from "@/bench/mistyped-sample";
import { timedRun } from "@/bench/timed-run";

/** The search on 25 and on 250 generated invoices, no two alike, for the same number of iterations. */
export const run: Benchmark = async function* ({ scratch }) {
  let first: number | undefined;
  for (const size of [25, 250]) {
    const folder = join(scratch, String(size));
    await writeMistypedSample(folder, { eval: size, test: size / 5 });
    const row = await timedRun(`${size} documents`, folder, scratch, ["--iterations", "5"]);
    first ??= Number(row.Seconds);
    yield { ...row, Ratio: (Number(row.Seconds) / first).toFixed(1) };
  }
};
