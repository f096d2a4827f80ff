import { dirname, join } from "node:path";
import { attempt, memoize, range, sumBy } from "es-toolkit";
import type Tesseract from "tesseract.js";
import { boxAround, heightOf } from "@/lib/documents/geometry";
import { packageFile } from "@/lib/documents/package-file";
import type { Word } from "@/lib/documents/page";
import { imageOf, type Raster, rotated } from "@/lib/documents/raster";
import { DocTuneError } from "@/lib/errors";
import type { Engine } from "./engine";

/** Without a folder of its own, tesseract.js would fetch the language from the network. */
export function languageFolder(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    return join(dirname(packageFile(`${name}/package.json`)), "4.0.0_best_int");
  } catch (cause) {
    const message = `The OCR language "${language}" is not installed. In DocTune's folder, run: npm install ${name}`;
    throw new DocTuneError("unavailable", message, { cause });
  }
}

export function isInstalled(language: string): boolean {
  return attempt(() => languageFolder(language))[0] === null;
}

const loadWorker = memoize(async (language: string) => {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const worker = await createWorker(language, OEM.LSTM_ONLY, {
    langPath: languageFolder(language),
    cacheMethod: "none",
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_BLOCK,
    user_defined_dpi: "200",
    debug_file: "/dev/null",
  });
  const { worker: thread } = worker as unknown as { worker: { ref(): void; unref(): void } };
  return { recognize: worker.recognize, thread, waiting: 0 };
});

/** Tesseract's confidence in a character, out of 100, from which it counts as clearly read. */
const CLEAR = 98;

function wordOf({ text, bbox, confidence, symbols }: Tesseract.Word): Word {
  const confidences = symbols.flatMap((symbol) => symbol.text.split("").map(() => symbol.confidence));
  const doubts = range(text.trim().length).filter((index) => confidences[index] < CLEAR);
  return { text: text.trim(), ...bbox, confidence: Math.round(confidence) / 100, ...(doubts.length > 0 && { doubts }) };
}

/** Two characters of the scripts that are written without spaces. */
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]{2}$/u;

/** Tesseract cuts a line of Chinese or Japanese into words, where the page has no gap. */
export function withoutFalseSpaces(line: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of line) {
    const last = joined.at(-1);
    const touches = last && word.x0 - last.x1 < heightOf(boxAround([last, word]));
    if (!touches || !UNSPACED.test(last.text.slice(-1) + word.text[0])) {
      joined.push(word);
      continue;
    }
    const doubts = [...(last.doubts ?? []), ...(word.doubts ?? []).map((index) => index + last.text.length)];
    joined[joined.length - 1] = {
      text: last.text + word.text,
      ...boxAround([last, word]),
      confidence: Math.min(last.confidence, word.confidence),
      ...(doubts.length > 0 && { doubts }),
    };
  }
  return joined;
}

async function recognize(raster: Raster, language: string): Promise<Word[]> {
  const image = await (await imageOf(raster)).greyscale().png({ compressionLevel: 1 }).toBuffer();
  const worker = await loadWorker(language);
  // Its thread keeps the process alive only while it has work.
  worker.waiting++;
  worker.thread.ref();
  const { data } = await worker.recognize(image, {}, { text: false, blocks: true }).finally(() => {
    if (--worker.waiting === 0) worker.thread.unref();
  });
  return (data.blocks ?? [])
    .flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines))
    .flatMap((line) => withoutFalseSpaces(line.words.filter((word) => word.text.trim() !== "").map(wordOf)));
}

const sureLetters = (words: Word[]) =>
  sumBy(words, ({ text, confidence }) => (confidence > 0.7 && text.length > 2 ? text.length : 0));

/** A picture that reads badly is tried the other three ways up. */
export const readWithTesseract: Engine = async (raster, { language, orient }) => {
  let best = { words: await recognize(raster, language), turn: 0 };
  for (const turn of orient ? [90, 270, 180] : []) {
    if (sureLetters(best.words) >= 0.25 * sumBy(best.words, (word) => word.text.length)) break;
    const words = await recognize(await rotated(raster, turn), language);
    if (sureLetters(words) > sureLetters(best.words)) best = { words, turn };
  }
  return best;
};
