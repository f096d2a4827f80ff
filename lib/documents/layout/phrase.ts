import { median, sumBy } from "es-toolkit";
import { boxAround, heightOf, widthOf } from "@/lib/documents/geometry";
import type { Box, Word } from "@/lib/documents/page";
import { wordsAsRead } from "@/lib/documents/page-text";
import { cutIntoPhrases } from "@/lib/documents/phrases";
import { STROKE } from "@/lib/documents/region";

/** One of a page's phrases with its text and the height of its type. In points. */
export type Phrase = Box & { words: Word[]; text: string; size: number };

/** Scripts that are written without spaces. Their letters are twice as wide. */
const WIDE = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]/;

export const LIST_MARK = /^(?:[•◦▪■●○·*–\-\uf000-\uf0ff]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)])(?: |$)/;

export const joinTexts = (before: string, after: string): string =>
  !before || !after || WIDE.test(before.slice(-1)) || WIDE.test(after[0]) ? before + after : `${before} ${after}`;

/** The length of a text in narrow letters. */
export const lengthOf = (text: string): number => sumBy([...text], (letter) => (WIDE.test(letter) ? 2 : 1));

export const textOf = (words: Word[]): string =>
  wordsAsRead(words)
    .map(({ text, struck }) => (struck ? text.replace(/./gu, `$&${STROKE}`) : text))
    .reduce(joinTexts, "");

export const phraseOf = (words: Word[]): Phrase => ({
  ...boxAround(words),
  words,
  text: textOf(words),
  size: median(words.map(heightOf)),
});

const LEADER = /[.·…_]{4,}$/;

/** A row of dots that leads the eye from a caption to its figure is a gap. */
function withoutLeaders(line: Word[]): Word[] {
  const isDot = (word: Word | undefined) => word !== undefined && /^[.·…]+$/.test(word.text);
  if (!/\d/.test(line[line.length - 1].text)) return line;
  return line.flatMap((word, at) => {
    if (isDot(word) && [-2, -1, 0].some((from) => [0, 1, 2].every((step) => isDot(line[at + from + step])))) return [];
    const text = at < line.length - 1 ? word.text.replace(LEADER, "") : word.text;
    if (text === word.text) return [word];
    // A dot is about half as wide as a letter.
    return text
      ? [{ ...word, text, x1: word.x0 + (widthOf(word) * 2 * text.length) / (text.length + word.text.length) }]
      : [];
  });
}

/** A bullet or an item's number belongs to the text that it stands before. */
function withListMarks(phrases: Word[][]): Word[][] {
  const joined: Word[][] = [];
  for (const words of phrases) {
    const last = joined.at(-1);
    const isMark = last?.length === 1 && LIST_MARK.test(last[0].text);
    if (isMark && words[0].x0 - last[0].x1 < 3 * heightOf(words[0]) && /\p{L}/u.test(words[0].text))
      last.push(...words);
    else joined.push(words);
  }
  return joined;
}

/** Lines of words, in points, as rows of phrases. */
export const phraseRows = (lines: Word[][], rules: Box[]): Phrase[][] =>
  cutIntoPhrases(lines.map(withoutLeaders), rules, 1).map((phrases) => withListMarks(phrases).map(phraseOf));
