import { median } from "es-toolkit";
import { heightOf, widthOf } from "./geometry";
import type { Page, Word } from "./page";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/;

/** Words that lie left to right, in the order they are read: the reverse in Hebrew or Arabic. */
export function wordsAsRead(words: readonly Word[]): readonly Word[] {
  const count = (letters: RegExp) => words.filter(({ text }) => letters.test(text)).length;
  const rightToLeft = count(RIGHT_TO_LEFT);
  return rightToLeft > 0 && rightToLeft > count(/[a-z]/i) ? words.toReversed() : words;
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

/** One line of text for each of the page's lines. The `layout` form keeps columns under each other with spaces. */
export function pageText(page: Page, form: "plain" | "layout" = "plain"): string {
  return (form === "layout" ? spacedLines(page) : page.lines.map(lineText)).join("\n");
}
