import { boxAround, heightOf, middleX, overlapX } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { phrasesOn } from "@/lib/documents/phrases";
import { conceptsIn } from "@/lib/learning/lexicon/lexicon";
import { foldText } from "@/lib/values/text";
import { bucket } from "./features";

type Phrase = Word[];

/** In heights of the text: a wider gap between two lines ends the tables. */
const WIDEST_GAP = 1.5;

const textOf = (phrase: Phrase) => phrase.map(({ text }) => text).join(" ");
const meaningOf = (phrase: Phrase) => conceptsIn(textOf(phrase)).join() || foldText(textOf(phrase));
const isFigure = (phrase: Phrase | undefined) => !!phrase && /^\P{L}*\d\P{L}*$/u.test(textOf(phrase));
const isDate = (phrase: Phrase) => /\d[/-]\d|\d\.\d\d?\./.test(textOf(phrase));

/** Where a line of headings passes from one table to the next: both end in the same heading, over figures. */
function bordersUnder(headings: Phrase[], row: Phrase[]): number[] {
  if (headings.length < 4 || headings.some(isFigure)) return [];
  const under = (at: number) => row.find((cell) => overlapX(boxAround(cell), boxAround(headings[at])) > 0);
  const last = headings.length - 1;
  if (!isFigure(under(last))) return [];
  return headings.flatMap((heading, at) => {
    if (at < 2 || at === last || meaningOf(headings[at - 1]) !== meaningOf(headings[last])) return [];
    const [before, first] = [under(at - 1), under(at)];
    // Columns that only repeat, as under "Budget" and "Actual", do not begin again with a name or a date.
    if (!before || !isFigure(before) || !first || (isFigure(first) && !isDate(first))) return [];
    return (boxAround([...before, ...headings[at - 1]]).x1 + boxAround([...first, ...heading]).x0) / 2;
  });
}

/** A page's lines, with tables that stand side by side put one after the other. */
export function unstacked(page: Page): Word[][] {
  const phrases = phrasesOn(page);
  const lines: Word[][] = [];
  for (let at = 0; at < page.lines.length; ) {
    const borders = bordersUnder(phrases[at], phrases[at + 1] ?? []);
    const continues = (index: number) => {
      const [above, own] = [boxAround(page.lines[index - 1]), boxAround(page.lines[index])];
      const crosses = phrases[index].map(boxAround).some(({ x0, x1 }) => bucket(x0, borders) < bucket(x1, borders));
      return !crosses && own.y0 - above.y1 < WIDEST_GAP * heightOf(own);
    };
    let end = at + 1;
    while (borders.length > 0 && end < page.lines.length && continues(end)) end++;
    const shared = page.lines.slice(at, end);
    const sideOf = (side: number) =>
      shared.map((line) => line.filter((word) => bucket(middleX(word), borders) === side));
    const sides = borders.length === 0 ? shared : [...borders.keys(), borders.length].flatMap(sideOf);
    lines.push(...sides.filter((line) => line.length > 0));
    at = end;
  }
  return lines;
}
