import { sumBy } from "es-toolkit";
import { heightOf, widthOf } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { isRuledApart, isUpright } from "@/lib/documents/rules";

/** The width of a letter over its height, from which a typeface is wide. */
const WIDE_LETTER = 0.62;
/** In widths of a letter: more than one space of a typewriter, and less than two. */
const WIDEST_SPACE = 1.75;

/**
 * Tills and typewriters print in wide letters, whose spaces look like gaps between columns. This joins the phrases of a
 * scanned line that only one such space parts, unless it stands between a figure and an amount.
 */
export function joinedAtWideSpaces(page: Page, phrases: Word[][]): Word[][] {
  if (page.readBy !== "ocr" || phrases.length < 2) return phrases;
  const words = phrases.flat().filter(({ text }) => text.length > 1);
  const letter = sumBy(words, widthOf) / sumBy(words, ({ text }) => text.length);
  const isWide = (letter * page.width * words.length) / (sumBy(words, heightOf) * page.height) > WIDE_LETTER;
  if (!isWide) return phrases;
  const uprights = (page.rules ?? []).filter(isUpright);
  const isSpace = (left: Word, right: Word) =>
    right.x0 - left.x1 < WIDEST_SPACE * letter &&
    !(/\d$/.test(left.text) && /^\p{Sc}?\d+[.,]\d/u.test(right.text)) &&
    !isRuledApart(uprights, left, right);
  const joined: Word[][] = [];
  for (const phrase of phrases) {
    const last = joined.at(-1);
    if (last && isSpace(last[last.length - 1], phrase[0])) last.push(...phrase);
    else joined.push([...phrase]);
  }
  return joined;
}
