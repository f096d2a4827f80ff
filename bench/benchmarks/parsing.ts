import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, cpuSeconds, documentsIn, readJson } from "@/bench/benchmark";
import { type Annotation, meanOf, tableScores, textScores } from "@/bench/parsing-scores";
import { withPlainTesseract } from "@/bench/plain-tesseract";
import { type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import { readMarkdown } from "@/lib/documents/layout/lay-out";
import { hashBytes } from "@/lib/hash";

type Labels = { layout_dets: Annotation[]; page_info: { page_attribute: { language: string } } };
type Reader = (path: string, language: string) => Promise<string>;

/** Pages to Markdown with no model, against tesseract.js given each page's language. Rows that refine reuse the first OCR. */
export const run: Benchmark = async function* ({ corpora, scratch }) {
  const folder = join(corpora, "omnidocbench-ocr", "test");
  const tesseract =
    (findsColumns: boolean): Reader =>
    (path, language) =>
      withPlainTesseract(language === "english" ? "eng" : "chi_sim", (read) => read(path), findsColumns);
  const doctune =
    (refine: ReadSettings["refine"]): Reader =>
    async (path) => {
      const file = { path, hash: hashBytes(await readFile(path)) };
      return readMarkdown({ file, settings: readSettingsSchema.parse({ refine }), cacheDir: scratch });
    };
  const readers = {
    "tesseract.js": tesseract(false),
    "tesseract.js, finding columns": tesseract(true),
    DocTune: doctune([]),
    "with crop": doctune(["crop"]),
    "with zoom": doctune(["zoom"]),
    "with rotate": doctune(["rotate"]),
  };
  for (const [name, read] of Object.entries(readers)) {
    const [texts, tables]: [ReturnType<typeof textScores>[], number[]] = [[], []];
    let seconds = 0;
    for (const id of await documentsIn(folder)) {
      const { layout_dets, page_info } = (await readJson(join(folder, `${id}.json`))) as Labels;
      let output = "";
      seconds += await cpuSeconds(async () => {
        output = await read(join(folder, `${id}.jpg`), page_info.page_attribute.language);
      });
      texts.push(textScores(layout_dets, await readFile(join(folder, `${id}.md`), "utf8"), output));
      tables.push(...tableScores(layout_dets, output));
    }
    yield {
      Reader: name,
      Text: meanOf(texts.map((score) => score.text)),
      Order: meanOf(texts.map((score) => score.order)),
      "Whole page": meanOf(texts.map((score) => score.page)),
      "Table F1": meanOf(tables),
      "CPU s a page": (seconds / texts.length).toFixed(1),
    };
  }
};
