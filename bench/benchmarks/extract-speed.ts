import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, doctune, timed } from "@/bench/benchmark";
import { documentFile } from "@/cli/each-document";
import { inspectDocument } from "@/lib/documents/inspect-document";

/** The folder's PDFs over and over, each copy with bytes of its own so that no cache knows it. */
async function copiesOf(source: string, folder: string, pages: number): Promise<void> {
  const names = (await readdir(source)).filter((name) => name.endsWith(".pdf"));
  await mkdir(folder);
  for (let [copy, written] = [0, 0]; written < pages; copy++) {
    const path = join(source, names[copy % names.length]);
    written += (await inspectDocument(await documentFile(path))).pages;
    await writeFile(join(folder, `${copy}.pdf`), [await readFile(path), `\n% ${copy}\n`]);
  }
}

/** `doctune extract --ocr none`, whole process and nothing cached, beside poppler on the same files. */
export const run: Benchmark = async function* ({ corpora, only: [corpus = "fcc-invoices"], scratch }) {
  const [config, small, large] = ["config", "1000", "10000"].map((name) => join(scratch, name));
  await doctune(["optimize", join(corpora, corpus), "--out", config, "--iterations", "1"], join(scratch, "home"));
  await copiesOf(join(corpora, corpus, "test"), small, 1000);
  await copiesOf(join(corpora, corpus, "test"), large, 10_000);

  const extract = 'node bin/doctune.js extract --ocr none --config "$1/config.yaml" "$2" --out "$3"';
  const runs = [
    ["pdftotext -bbox, 1,000 pages", 'for file in "$2"/*.pdf; do pdftotext -q -bbox "$file" /dev/null; done', small],
    ["extract, 1,000 pages", extract, small],
    ["extract, 1,000 pages, one core", `taskset -c 0 ${extract}`, small],
    ["extract, 10,000 pages", extract, large],
  ];
  for (const [index, [name, command, files]] of runs.entries()) {
    const home = join(scratch, `run-${index}`);
    const { cpu, seconds, megabytes } = await timed(command, [config, files, join(home, "out")], home);
    yield { Run: name, "CPU s": cpu.toFixed(1), Seconds: seconds.toFixed(1), "Peak MB": megabytes };
  }
};
