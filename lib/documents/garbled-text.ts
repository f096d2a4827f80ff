import type { Word } from "./page";

/** What a font with no map to Unicode gives. */
export const UNMAPPED = /[\p{Co}\p{Cc}\ufffd]/u;

/** What few words have, in any language, and most have once their letters are swapped for others. */
const ODDITIES = [
  UNMAPPED,
  // No vowel, too many consonants in a row, or nothing but accented letters.
  /^[^aeiouy\u00c0-\uffff]+$|[b-df-hj-np-tv-xz]{5}|q[b-tv-z]|^[\u00a1-\u00ff]{4}/i,
  // A sign or a digit among the letters.
  /[a-z][!"#$%*+<=>?[\\\]^`{|}~\d]+[a-z]/i,
  // Capitals in the wrong places, or after a sign.
  /[a-z][A-Z](?![a-z]{2})|^[!%&)*+,./:;<=\d][A-Z]{3}/,
];

/** An amount, a date, a code or a row of dots, none of which is meant to look like a word. */
const NO_WORD = /\d{3}|\d[.,:/-]\d|(.)\1\1|^[^\p{L}\p{Co}]*.?[^\p{L}\p{Co}]*$/u;
/** Fewer different words than this say nothing, and more say no more. */
const [FEWEST, ENOUGH] = [6, 50];
const MOST_ODD = 0.45;

/** Whether the words of one font read as if its map to Unicode were wrong. Only OCR can make sure. */
export function looksGarbled(words: Word[]): boolean {
  const sample = new Set<string>();
  for (const { text } of words) {
    if (text.length >= 5 && !NO_WORD.test(text)) sample.add(text);
    if (sample.size === ENOUGH) break;
  }
  if (sample.size < FEWEST) return false;
  return [...sample].filter((text) => ODDITIES.some((oddity) => oddity.test(text))).length > MOST_ODD * sample.size;
}

/** Whether OCR found other words than these on their page. */
export function isContradicted(words: Word[], recognized: Word[]): boolean {
  const seen = recognized.map(({ text }) => text.toLowerCase()).join("");
  const telling = words.filter(({ text }) => text.length >= 3);
  return telling.filter(({ text }) => seen.includes(text.toLowerCase())).length < telling.length / 3;
}
