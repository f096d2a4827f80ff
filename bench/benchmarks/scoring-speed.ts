import { type Benchmark, cpuSeconds } from "@/bench/benchmark";
import { seededRandom, shuffled } from "@/lib/random";
import { inferSchema } from "@/lib/schema/infer-schema";
import { scoreDocument } from "@/lib/scoring/score-document";

const COLUMNS = ["date", "code", "text", "price", "amount"];

/** One document's table against a shuffled copy with some of its cells changed. */
export const run: Benchmark = async function* () {
  const random = seededRandom(1);
  const word = () => `word${Math.floor(random() * 900)}`;
  for (const [length, changed] of [
    [1000, 0.1],
    [1000, 0.5],
    [1000, 1],
    [10_000, 0.1],
  ]) {
    const rows = Array.from({ length }, () => Object.fromEntries(COLUMNS.map((name) => [name, word()])));
    const spoiled = rows.map((row) =>
      Object.fromEntries(COLUMNS.map((name) => [name, random() < changed ? word() : row[name]])),
    );
    const given = { schema: inferSchema([{ rows }]), truth: { rows }, values: { rows: shuffled(spoiled, random) } };
    const seconds = await cpuSeconds(() => scoreDocument(given));
    yield { Rows: length, "Cells changed": `${changed * 100}%`, "CPU s": seconds.toFixed(3) };
  }
};
