import { median, sumBy } from "es-toolkit";
import { boxAround, heightOf, scaleBox } from "@/lib/documents/geometry";
import type { Box, Page, Word } from "@/lib/documents/page";
import { inReadingOrder } from "@/lib/documents/page-text";

/** Words on one line with only ordinary spaces between them. In points. */
export type Phrase = Box & { words: Word[]; text: string; size: number };

/** Scripts that are written without spaces. Their letters are twice as wide. */
const WIDE = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]/;

export const LIST_MARK = /^(?:[•◦▪■●○·*–\-\uf000-\uf0ff]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)])(?: |$)/;

export const joinTexts = (before: string, after: string): string =>
  !before || !after || WIDE.test(before.slice(-1)) || WIDE.test(after[0]) ? before + after : `${before} ${after}`;

/** The length of a text in narrow letters. */
export const lengthOf = (text: string): number => sumBy([...text], (letter) => (WIDE.test(letter) ? 2 : 1));

export const phraseOf = (words: Word[]): Phrase => ({
  ...boxAround(words),
  words,
  text: inReadingOrder(words).reduce(joinTexts),
  size: median(words.map(heightOf)),
});

/** A gap of this many line heights may be the gutter between two columns. */
export const GUTTER = 0.7;

export function phrasesOf(line: Word[]): Phrase[] {
  const groups: Word[][] = [];
  line.forEach((word, index) => {
    const group = groups.at(-1);
    const gap = group ? (word.x0 - line[index - 1].x1) / Math.min(heightOf(word), heightOf(line[index - 1])) : Infinity;
    const followsMark = group?.length === 1 && LIST_MARK.test(group[0].text) && gap < 3 && /\p{L}/u.test(word.text);
    if (group && (gap < GUTTER || followsMark)) group.push(word);
    else groups.push([word]);
  });
  return groups.map(phraseOf);
}

export const phraseRows = ({ lines, width, height }: Page): Phrase[][] =>
  lines.map((line) => phrasesOf(line.map((word) => ({ ...word, ...scaleBox(word, width, height) }))));
