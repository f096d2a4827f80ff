import { mkdtemp, readdir, rm } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { Command } from "commander";
import { DocTuneError, messageOf } from "@/lib/errors";
import { printTable, type TableRow } from "@/lib/print-table";
import type { Benchmark, Context } from "./benchmark";

const NAMES = (await readdir("bench/benchmarks")).map((file) => parse(file).name);

/** npm runs scripts in the package's folder, and says where the command was typed. */
const asTyped = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

async function runBenchmark(name: string, context: Omit<Context, "scratch">): Promise<void> {
  const { run }: { run: Benchmark } = await import(`./benchmarks/${name}.ts`);
  const scratch = await mkdtemp(join(tmpdir(), `doctune-${name}-`));
  const rows: TableRow[] = [];
  console.log(`\n## ${name}\n`);
  try {
    for await (const row of run({ ...context, scratch })) {
      rows.push(row);
      console.error(`${name}: ${Object.values(row).join(" | ")}`);
    }
  } catch (error) {
    const skipped = error instanceof DocTuneError && error.code === "unavailable";
    console.log(`${skipped ? "Skipped" : "Failed"}: ${messageOf(error)}`);
    if (!skipped) process.exitCode = 1;
  }
  console.log(printTable(rows));
  await rm(scratch, { recursive: true, force: true });
}

const command = new Command("npm run bench --")
  .argument("<corpora>", "a folder with one folder a corpus", asTyped)
  .argument("[names...]", `which to run: ${NAMES.join(", ")} (default: all)`)
  .option("--corpus <names...>", "only these corpora", [])
  .option("--scorer <script>", "an outside scorer, for accuracy figures that do not rest on our own", asTyped)
  .option("--peers <folder>", "other systems' files and results", asTyped)
  .option("--tables <folder>", "labels of the tables on pages of reports", asTyped)
  .option("--cache <folder>", "a cache of read pages, which spares the replays their OCR", asTyped)
  .option("--release <folder>", "a checkout of an earlier release, with its packages installed", asTyped)
  .option("--every <n>", "with --release, time only one test document in this many", Number, 1)
  .parse();

const [corpora, chosen] = command.processedArgs as [string, string[]];
const { corpus: only, ...options } = command.opts<
  { corpus: string[] } & Pick<Context, "scorer" | "peers" | "tables" | "cache" | "release" | "every">
>();
const unknown = chosen.find((name) => !NAMES.includes(name));
if (unknown) command.error(`There is no benchmark "${unknown}". There are: ${NAMES.join(", ")}.`);

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of chosen.length > 0 ? chosen : NAMES) await runBenchmark(name, { corpora, only, ...options });
