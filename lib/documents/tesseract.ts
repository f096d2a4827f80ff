import { dirname, join } from "node:path";
import { once } from "es-toolkit";
import { packageFile } from "./package-file";
import type { Word } from "./page";
import { imageOf, type Raster } from "./raster";

const loadWorker = once(async () => {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  // Without a path of its own, tesseract.js would fetch the language from the network.
  const langPath = join(dirname(packageFile("@tesseract.js-data/eng/package.json")), "4.0.0_best_int");
  const worker = await createWorker("eng", OEM.LSTM_ONLY, { langPath, cacheMethod: "none" });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_BLOCK, user_defined_dpi: "200" });
  return worker as typeof worker & { worker: { ref(): void; unref(): void } };
});

let waiting = 0;

/** Words with boxes in pixels. */
export async function readWithTesseract(raster: Raster): Promise<Word[]> {
  const image = await (await imageOf(raster)).greyscale().png({ compressionLevel: 1 }).toBuffer();
  const tesseract = await loadWorker();
  // Its thread keeps the process alive only while it has work.
  waiting++;
  tesseract.worker.ref();
  const { data } = await tesseract.recognize(image, {}, { text: false, blocks: true }).finally(() => {
    if (--waiting === 0) tesseract.worker.unref();
  });
  return (data.blocks ?? [])
    .flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines.flatMap((line) => line.words)))
    .filter((word) => word.text.trim() !== "")
    .map(({ text, bbox, confidence }) => ({ text: text.trim(), ...bbox, confidence: Math.round(confidence) / 100 }));
}
