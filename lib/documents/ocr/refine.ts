import { sumBy } from "es-toolkit";
import type { ReadSettings } from "@/lib/config/read-settings";
import { areaOf, boxAround, heightOf, sharedArea, widthOf } from "@/lib/documents/geometry";
import type { OpenPage } from "@/lib/documents/open-page";
import type { Page, Word } from "@/lib/documents/page";
import { phrasesOn } from "@/lib/documents/phrases";
import { DOUBTFUL } from "@/lib/documents/region";
import { keepsClearLetters } from "./doubts";
import { recognizePart } from "./recognize-page";

/** A second reading must be this much surer, since the surest of several is partly just the luckiest. */
const CLEARLY_SURER = 0.1;

const LOOKS = {
  crop: [{ zoom: 1, rotate: 0 }],
  zoom: [{ zoom: 2, rotate: 0 }],
  rotate: [90, 270].map((rotate) => ({ zoom: 1, rotate })),
};

const lettersIn = (words: Word[]) => sumBy(words, (word) => word.text.length);

/** The mean confidence of letters. A reading with fewer than `expected` has lost the rest. */
export const surenessOf = (words: Word[], expected = 1): number =>
  sumBy(words, (word) => word.text.length * word.confidence) / Math.max(expected, lettersIn(words));

async function refinedPhrase(open: OpenPage, page: Page, words: Word[], settings: ReadSettings): Promise<Word[]> {
  let best = { words, sureness: surenessOf(words) + CLEARLY_SURER };
  if (surenessOf(words) >= DOUBTFUL) return words;
  const box = boxAround(words);
  const mayStand = heightOf(box) * page.height > widthOf(box) * page.width;
  for (const look of settings.refine.flatMap((way) => LOOKS[way])) {
    if (look.rotate !== 0 && !mayStand) continue;
    const lines = await recognizePart(open, page, { box, ...look }, settings);
    const again = lines.flat().filter((word) => sharedArea(word, box) > areaOf(word) / 2);
    const sureness = surenessOf(again, lettersIn(words));
    // What was made of standing text before it was turned says nothing.
    if (look.rotate === 0 && !keepsClearLetters(words, again)) continue;
    if (sureness > best.sureness) best = { words: again, sureness };
  }
  return best.words;
}

/** A page's lines after each doubtful phrase has been read again on its own. */
export async function refinedLines(open: OpenPage, page: Page, settings: ReadSettings): Promise<Word[][]> {
  const lines: Word[][] = [];
  for (const phrases of phrasesOn(page)) {
    const line: Word[] = [];
    for (const words of phrases) line.push(...(await refinedPhrase(open, page, words, settings)));
    lines.push(line);
  }
  return lines;
}
