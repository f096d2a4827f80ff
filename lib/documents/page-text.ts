import { median } from "es-toolkit";
import { heightOf, widthOf } from "./geometry";
import type { Page, Word } from "./page";

export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/;

type Test = (word: Word) => boolean;

const isRightToLeft: Test = ({ text }) => RIGHT_TO_LEFT.test(text);
const isLatin: Test = (word) => /[a-z]/i.test(word.text) && !isRightToLeft(word);

/** Reverses each stretch from one word of a script to the last of it before a word of the other script. */
function withStretchesReversed(words: readonly Word[], isOwn: Test, isOther: Test): Word[] {
  const ordered: Word[] = [];
  for (let start = 0; start < words.length; start = ordered.length) {
    let last = start;
    for (let next = start + 1; isOwn(words[start]) && next < words.length && !isOther(words[next]); next++) {
      if (isOwn(words[next])) last = next;
    }
    ordered.push(...words.slice(start, last + 1).reverse());
  }
  return ordered;
}

/** Words that lie left to right, in the order they are read: those in Hebrew or Arabic run the other way. */
export function wordsAsRead(words: readonly Word[]): readonly Word[] {
  const rightToLeft = words.filter(isRightToLeft).length;
  if (rightToLeft === 0) return words;
  const rightmost = words[words.length - 1];
  const beginsAtRight = isRightToLeft(rightmost) && (rightToLeft > 1 || rightmost.text.includes(":"));
  if (!beginsAtRight && rightToLeft <= words.filter(isLatin).length) {
    return withStretchesReversed(words, isRightToLeft, isLatin);
  }
  // A number beside Latin words goes with them, as a house number does with its street.
  const isBesideLatin = (index: number) => words.slice(Math.max(0, index - 1), index + 2).some(isLatin);
  const latin = new Set(
    words.filter((word, index) => /[a-z\d]/i.test(word.text) && !isRightToLeft(word) && isBesideLatin(index)),
  );
  return withStretchesReversed(words.toReversed(), (word) => latin.has(word), isRightToLeft);
}

export const inReadingOrder = (words: readonly Word[]): string[] => wordsAsRead(words).map((word) => word.text);

export const lineText = (words: readonly Word[]): string => inReadingOrder(words).join(" ");

const MOST_COLUMNS = 200;

function spacedLines(page: Page): string[] {
  const letterWidth = median(page.lines.flat().map((word) => widthOf(word) / word.text.length));
  const columns = Math.min(MOST_COLUMNS, 1 / letterWidth);
  const margin = page.lines.reduce((least, line) => Math.min(least, line[0].x0), 1);
  return page.lines.map((line) =>
    line.reduce((text, word, index) => {
      const follows = index > 0 && (word.x0 - line[index - 1].x1) * page.width < heightOf(word) * page.height;
      if (follows) return `${text} ${word.text}`;
      return (index > 0 ? `${text}  ` : "").padEnd(Math.round((word.x0 - margin) * columns)) + word.text;
    }, ""),
  );
}

/** One line of text for each of the page's lines, then its watermarks. The `layout` form keeps columns under each other with spaces. */
export function pageText(page: Page, form: "plain" | "layout" = "plain"): string {
  const lines = form === "layout" ? spacedLines(page) : page.lines.map(lineText);
  return [...lines, ...(page.watermarks ?? [])].join("\n");
}
