import { without } from "es-toolkit";
import { boxAround, heightOf, overlapX, overlapY, widthOf } from "@/lib/documents/geometry";
import type { Source } from "@/lib/documents/page";
import { foldText } from "@/lib/values/text";

/** A word where it lies on its page's picture. `line` counts through the whole document. */
export type PlacedWord = Source & { text: string; line: number };

export const textOfWords = (words: PlacedWord[]): string => words.map(({ text }) => text).join(" ");

export const sourceOfWords = (words: PlacedWord[]): Source => ({
  page: words[0].page,
  box: boxAround(words.filter(({ page }) => page === words[0].page).map(({ box }) => box)),
});

/** Of the smaller of a word and a box, in each direction. */
const LEAST_OVERLAP = 0.4;

/** The words that a box lies over. A stroke through a line is enough, but grazing a word is not. */
export function wordsUnder(words: PlacedWord[], { page, box }: Source): PlacedWord[] {
  return words.filter(
    (word) =>
      word.page === page &&
      overlapX(word.box, box) >= LEAST_OVERLAP * Math.min(widthOf(word.box), widthOf(box)) &&
      overlapY(word.box, box) >= LEAST_OVERLAP * Math.min(heightOf(word.box), heightOf(box)),
  );
}

const MOST_FOUND = 500;

/** Each run of words that holds the text, whatever its spaces, punctuation and letter case. */
export function findText(words: PlacedWord[], text: string): PlacedWord[][] {
  const wanted = foldText(text);
  if (!wanted) return [];
  const folded = words.map((word) => foldText(word.text));
  const wordAt = folded.flatMap((letters, index) => new Array<number>(letters.length).fill(index));
  const all = folded.join("");
  const found: PlacedWord[][] = [];
  for (
    let at = all.indexOf(wanted);
    at >= 0 && found.length < MOST_FOUND;
    at = all.indexOf(wanted, at + wanted.length)
  ) {
    found.push(words.slice(wordAt[at], wordAt[at + wanted.length - 1] + 1));
  }
  return found;
}

/** Adds words to those picked before, in reading order. One further along the same line brings those between. */
export function extendPick(all: PlacedWord[], earlier: PlacedWord[], picked: PlacedWord[]): PlacedWord[] {
  if (picked.length === 1 && earlier.length > 1 && earlier.includes(picked[0])) return without(earlier, picked[0]);
  const chosen = new Set([...earlier, ...picked]);
  const onLine = all.filter(({ line }) => line === picked[0]?.line);
  const isChosen = (word: PlacedWord) => chosen.has(word);
  for (const word of onLine.slice(onLine.findIndex(isChosen), onLine.findLastIndex(isChosen))) chosen.add(word);
  return all.filter(isChosen);
}
