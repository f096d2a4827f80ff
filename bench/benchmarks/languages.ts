import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, percent, readJson } from "@/bench/benchmark";
import { LATIN_SAMPLES, OTHER_SAMPLES } from "@/bench/language-samples";
import { printLines, scanned } from "@/bench/scanned-lines";
import { type Pair, wordsFound } from "@/bench/word-scores";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { pageText } from "@/lib/documents/page-text";
import { readDocument } from "@/lib/documents/read-document";
import { messageOf } from "@/lib/errors";
import { seededRandom } from "@/lib/random";

/** Fonts that the letter network was not trained on, at 10 points: grey at 200 and 150 dpi, and black and white at 200. */
const SCANS = [
  { font: "Liberation Serif", size: 28, wear: { blur: 0.8, noise: 20, quality: 60 } },
  { font: "Liberation Sans", size: 21, wear: { blur: 0.7, noise: 20, quality: 50 } },
  { font: "DejaVu Sans Mono", size: 28, wear: { blur: 0.9, noise: 30, threshold: 150, quality: 80 } },
  { font: "DejaVu Serif", size: 21, wear: { blur: 0.7, noise: 20, quality: 50 } },
];

const wordsOf = (text: string) => text.match(/[\p{L}€£]+/gu) ?? [];
const isAccented = (word: string) => /\P{ASCII}/u.test(word);

async function textOf(path: string, settings = {}): Promise<string> {
  const pages = await readDocument({ file: { path, hash: "" }, settings: readSettingsSchema.parse(settings) });
  return pages.map((page) => pageText(page)).join("\n");
}

/** `read` gives what was printed and what was read of each page. */
async function rowOf(name: string, read: () => Promise<[truth: string, read: string][]>) {
  try {
    const pairs = (await read()).map(([truth, text]): Pair => ({ truth: wordsOf(truth), read: wordsOf(text) }));
    const share = (keep: (word: string) => boolean) => {
      const { right, wanted } = wordsFound(pairs.map(({ truth, read }) => ({ truth: truth.filter(keep), read })));
      return wanted > 0 ? `${percent(right / wanted)} of ${wanted}` : "";
    };
    return {
      Pages: name,
      "Accented words right": share(isAccented),
      "Other words right": share((word) => !isAccented(word)),
      Refused: "",
    };
  } catch (error) {
    return {
      Pages: name,
      "Accented words right": "",
      "Other words right": "",
      Refused: messageOf(error).split(",")[0],
    };
  }
}

/** Default OCR on generated scans in many languages, and on real documents that are not in English. */
export const run: Benchmark = async function* ({ corpora, scratch }) {
  const random = seededRandom(1);
  for (const [language, text] of Object.entries({ ...LATIN_SAMPLES, ...OTHER_SAMPLES })) {
    yield rowOf(language, async () => {
      const pages: [string, string][] = [];
      for (const { font, size, wear } of SCANS) {
        const sheet = await printLines(text.split("\n"), { font, size, leading: 1.35 * size, width: 42 * size });
        const path = join(scratch, "scan.jpg");
        await writeFile(path, await scanned(sheet, wear, random));
        pages.push([text, await textOf(path)]);
      }
      return pages;
    });
  }

  const corpus = join(corpora, "docubench-varied");
  const names = await readdir(join(corpus, "test"));
  const sources = (await readJson(join(corpus, "sources.json"))) as Record<string, { lang: string }>;
  for (const [id, { lang }] of Object.entries(sources).filter(([, { lang }]) => lang !== "en")) {
    const name = names.find((each) => each.startsWith(id) && !each.endsWith(".json")) ?? id;
    const path = join(corpus, "test", name);
    // A PDF's text layer says what OCR should find in its picture.
    yield rowOf(`Real, ${lang} (${name})`, async () => [
      [await textOf(path, { ocr: "none" }), await textOf(path, { reread: "all" })],
    ]);
  }
};
