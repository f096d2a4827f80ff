import { heightOf, overlapX, overlapY } from "./geometry";
import type { Box } from "./page";
import type { Fragment } from "./pdf-fragments";
import { isPainted } from "./pdf-objects";
import { lettersAcrossGaps } from "./spaced-letters";

/** A gap wider than this share of the type's height ends a word. */
const WORD_GAP = 0.2;

const isRaised = (mark: Fragment, beside: Fragment) =>
  heightOf(mark.level) < 0.85 * heightOf(beside.level) &&
  beside.level.y1 - mark.level.y1 > 0.25 * heightOf(beside.level);

/** Words whose raised end belongs to them: units, ordinals, abbreviations and trade marks. */
const RAISED_ENDING = /(?<!\p{L})([kcdm]?m|ft|in)[23]$|\d([snrt][tdh]?|[èe]\p{L}*|[oaºª])$|^[NnM](o|c|r|me?)$|[TS]M?$/u;

/** A raised mark refers to a note, and is no part of the word or number beside it. */
function meetsFootnoteMark(word: Fragment[], next: Fragment): boolean {
  const last = word[word.length - 1];
  // Boxes say little of the type where it is aslant, or where OCR has placed it.
  if (next.oblique || next.object === last.object || !isPainted(next.object)) return false;
  if (isRaised(last, next))
    return word.every(({ text }) => /^[\d*†‡]+$/.test(text)) && /^[\p{L}\p{N}]/u.test(next.text);
  if (!isRaised(next, last) || !/^[\p{L}\p{N}*†‡([]/u.test(next.text)) return false;
  return !RAISED_ENDING.test(word.map(({ text }) => text).join("") + next.text);
}

/** `written` is how many letters the text object of the word's end has had so far. */
function endsBefore(word: Fragment[], next: Fragment, written: number): boolean {
  const last = word[word.length - 1];
  if (next.after !== "nothing" || next.turn !== last.turn) return true;
  const gap = -overlapX(last.level, next.level) / heightOf(next.level);
  if (gap > WORD_GAP || overlapY(last.level, next.level) < 0 || meetsFootnoteMark(word, next)) return true;
  // As when the text of one cell runs into the next. Some PDFs write every letter on its own, which does not count.
  const startsOwnText = next.object !== last.object && written >= 3;
  return startsOwnText && (gap > WORD_GAP / 4 || gap < -WORD_GAP) && !/^[\p{Ll}’'.,]/u.test(next.text);
}

/** Sorts the fragments of a text layer into words. `rules` are the lines that the page draws. */
export function splitWords(fragments: Fragment[], rules: Box[]): Fragment[][] {
  const acrossGaps = lettersAcrossGaps(fragments, rules);
  const words: Fragment[][] = [];
  let written = 0;
  fragments.forEach((fragment, index) => {
    const word = words.at(-1);
    if (word && (acrossGaps.has(fragment) || !endsBefore(word, fragment, written))) word.push(fragment);
    else words.push([fragment]);
    written = fragment.text.length + (index > 0 && fragments[index - 1].object === fragment.object ? written : 0);
  });
  return words;
}
