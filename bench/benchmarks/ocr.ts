import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, cpuSeconds, readJson } from "@/bench/benchmark";
import { withPlainTesseract } from "@/bench/plain-tesseract";
import { type Pair, wordsFound } from "@/bench/word-scores";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { pageText } from "@/lib/documents/page-text";
import { readDocument } from "@/lib/documents/read-document";

type Transcript = { image: string; lines: { text: string }[] };

const wordsOf = (text: string) => text.toUpperCase().split(/\s+/).filter(Boolean);

function wordF1(pairs: Pair[]): string {
  const { right, wanted, given } = wordsFound(pairs);
  return ((2 * right) / (wanted + given)).toFixed(3);
}

/** Word F1 and CPU on transcribed receipts, from the image file to words, loading of models included. */
export const run: Benchmark = async function* ({ corpora }) {
  const corpus = join(corpora, "sroie-receipts");
  const names = await readdir(join(corpus, "ocr"));
  const transcripts = (await Promise.all(names.map((name) => readJson(join(corpus, "ocr", name))))) as Transcript[];

  async function readAll(read: (path: string) => Promise<string>) {
    const pairs = [];
    for (const { image, lines } of transcripts) {
      const truth = lines.flatMap((line) => wordsOf(line.text));
      pairs.push({ truth, read: wordsOf(await read(join(corpus, image))), isHeldOut: image.startsWith("test/") });
    }
    return pairs;
  }

  const settings = readSettingsSchema.parse({});
  const readers = {
    "tesseract.js": () => withPlainTesseract("eng", readAll),
    DocTune: () => readAll(async (path) => pageText((await readDocument({ file: { path, hash: "" }, settings }))[0])),
  };
  let reference: number | undefined;
  for (const [name, reader] of Object.entries(readers)) {
    let pairs: Awaited<ReturnType<typeof readAll>> = [];
    const seconds = await cpuSeconds(async () => {
      pairs = await reader();
    });
    reference ??= seconds;
    yield {
      Reader: name,
      "Word F1": wordF1(pairs),
      "On eval images": wordF1(pairs.filter((pair) => !pair.isHeldOut)),
      "On test images": wordF1(pairs.filter((pair) => pair.isHeldOut)),
      "Words with a false accent": pairs.flatMap(({ read }) => read).filter((word) => /[À-ÖØ-ž]/.test(word)).length,
      "CPU s a page": (seconds / pairs.length).toFixed(2),
      "CPU ratio": (seconds / reference).toFixed(2),
    };
  }
};
