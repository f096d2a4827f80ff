import { minBy, sumBy } from "es-toolkit";
import { boxAround, heightOf, middleX, middleY, overlapX, overlapY, widthOf } from "@/lib/documents/geometry";
import type { Box, Page, Word } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";

/** A tick box, with the words that it stands for and the words that may ask the question it answers. */
export type TickBox = {
  page: Page;
  box: Box;
  ticked: boolean;
  caption: Word[];
  /** What stands before it on its row, and then on the rows above, nearest first. */
  lead: Word[][];
};

const EMPTY_SIGN = /^(?:[☐□◻○◯]|\[\]|\(\))$/u;
const TICKED_SIGN = /^(?:[☑☒■◼●◉⊠✓✔✗✘]|\[[xX✓✔]\]|\([xX✓✔•]\))$/u;

/** Boxes typed as text. `[ ]` is two words. */
function typedBoxes(line: Word[]) {
  return line.flatMap((word, index) => {
    const pair = line.slice(index, index + 2);
    if (EMPTY_SIGN.test(word.text) || TICKED_SIGN.test(word.text))
      return [{ ...boxAround([word]), ticked: TICKED_SIGN.test(word.text) }];
    return pair.length === 2 && EMPTY_SIGN.test(pair[0].text + pair[1].text)
      ? [{ ...boxAround(pair), ticked: false }]
      : [];
  });
}

const isLevel = (a: Box, b: Box) => overlapY(a, b) > 0.4 * Math.min(heightOf(a), heightOf(b));
const covers = (box: Box, word: Box) => isLevel(box, word) && overlapX(box, word) > 0.5 * widthOf(word);

/** Both in widths of the box. */
const CAPTION_REACH = 2.2;
const WORD_GAP = 1.1;

/** The words from a box to the next box or wide gap on one side, in reading order, and how far off they start. */
function runBeside(box: Box, row: Word[], boxes: Box[], side: 1 | -1): { words: Word[]; gap: number } {
  const distance = (from: Box, to: Box) => (side > 0 ? to.x0 - from.x1 : from.x0 - to.x1) / widthOf(box);
  const beyond = (other: Box) => side * (middleX(other) - middleX(box));
  const stop = Math.min(
    ...boxes
      .filter((other) => isLevel(box, other))
      .map(beyond)
      .filter((offset) => offset > 0),
  );
  const ahead = row.filter((word) => beyond(word) > 0 && beyond(word) < stop).sort((a, b) => beyond(a) - beyond(b));
  const gap = ahead[0] ? distance(box, ahead[0]) : Infinity;
  const end = ahead.findIndex((word, index) => index > 0 && distance(ahead[index - 1], word) > WORD_GAP);
  return { gap, words: (end < 0 ? ahead : ahead.slice(0, end)).sort((a, b) => a.x0 - b.x0) };
}

/** In a grid, the heading over the column of boxes. */
function headingOver(box: Box, lines: Word[][]): Word[] {
  const over = lines.flat().filter((word) => word.y1 < box.y0 + heightOf(box) / 2 && overlapX(word, box) > 0);
  const nearest = minBy(over, (word) => -word.y1);
  if (!nearest) return [];
  const row = lines.find((line) => line.includes(nearest)) ?? [];
  const [left, right] = ([-1, 1] as const).map(
    (side) =>
      runBeside(
        { ...box, x0: middleX(nearest) - widthOf(box) / 2, x1: middleX(nearest) + widthOf(box) / 2 },
        row.filter((word) => word !== nearest),
        [],
        side,
      ).words,
  );
  const touches = (words: Word[]) => words.length > 0 && overlapX(boxAround(words), nearest) > -widthOf(box) * 0.6;
  return [...(touches(left) ? left : []), nearest, ...(touches(right) ? right : [])];
}

const ROWS_ABOVE = 8;

function leadOf(box: Box, caption: Word[], row: Word[], lines: Word[][]): Word[][] {
  const start = Math.min(box.x0, ...caption.filter((word) => isLevel(box, word)).map(({ x0 }) => x0));
  const before = row.filter((word) => middleX(word) < start && !caption.includes(word));
  const above = lines
    .filter((line) => middleY(boxAround(line)) < box.y0)
    .slice(-ROWS_ABOVE)
    .reverse()
    .map((line) => line.filter(({ x0 }) => x0 < box.x1 + 0.25));
  return [before, ...above.filter((line) => line.length > 0)];
}

function findOnPage(page: Page): TickBox[] {
  const typed = page.lines.flatMap(typedBoxes);
  const boxes = [...typed, ...(page.marks ?? []).filter((mark) => !typed.some((other) => covers(other, mark)))];
  // OCR reads a box as some letter or sign.
  const lines = page.lines
    .map((line) => line.filter((word) => !boxes.some((box) => covers(box, word))))
    .filter((line) => line.length > 0);
  const seen = boxes.map((box) => {
    const row = lines
      .flat()
      .filter((word) => isLevel(box, word))
      .sort((a, b) => a.x0 - b.x0);
    return { box, row, left: runBeside(box, row, boxes, -1), right: runBeside(box, row, boxes, 1) };
  });
  return seen.map(({ box, row, left, right }) => {
    // The boxes of one row have their captions on one side: the side where words stand closer to all of them.
    const fellows = seen.filter((other) => isLevel(box, other.box));
    const remoteness = (side: "left" | "right") =>
      sumBy(fellows, (other) => Math.min(other[side].gap, 2 * CAPTION_REACH));
    const beside = remoteness("left") + 0.3 < remoteness("right") ? left : right;
    const isGrid =
      fellows.length > 1 && fellows.every((other) => Math.min(other.left.gap, other.right.gap) > CAPTION_REACH);
    // A lone box at the end of a row of words stands for those words, however far off they are.
    const far = fellows.length === 1 ? left.words : [];
    const caption = isGrid ? headingOver(box, lines) : beside.gap <= CAPTION_REACH ? beside.words : far;
    return { page, box, ticked: box.ticked, caption, lead: leadOf(box, caption, row, lines) };
  });
}

export const tickBoxesOn = onceFor(findOnPage);
