import { partition } from "es-toolkit";
import { boxAround, middleX, middleY, padded, scaleBox, sharedArea, widthOf } from "@/lib/documents/geometry";
import type { OpenPage } from "@/lib/documents/open-document";
import type { Box, Page, Word } from "@/lib/documents/page";
import { inReadingOrder } from "@/lib/documents/page-text";
import { uprightGrey } from "@/lib/documents/render-page";
import { joinTexts } from "./phrases";
import { ruledCells } from "./ruled-cells";

export type RuledTable = { box: Box; words: Word[]; cells: string[][] };

const PIXELS_ACROSS = 1000;
/** Of the page: edges this close are one rule. */
const NEAR = 0.006;

const holds = ({ x0, y0, x1, y1 }: Box, word: Word) =>
  middleX(word) > x0 && middleX(word) < x1 && middleY(word) > y0 && middleY(word) < y1;

function touchingGroups(cells: Box[]): Box[][] {
  return cells.reduce<Box[][]>((groups, cell) => {
    const reach = padded(cell, NEAR, NEAR);
    const [touching, apart] = partition(groups, (group) => group.some((other) => sharedArea(other, reach) > 0));
    return [...apart, [...touching.flat(), cell]];
  }, []);
}

/** A cell as wide as all the rest is a title or a note, and parts the tables above and below it. */
function withoutBanners(group: Box[]): Box[][] {
  const width = widthOf(boxAround(group));
  return touchingGroups(group.filter((cell) => widthOf(cell) < 0.9 * width));
}

const distinct = (edges: number[]) =>
  edges.toSorted((a, b) => a - b).filter((edge, at, all) => at === 0 || edge - all[at - 1] > NEAR);

const isFigure = (line: Word[]) => line.every(({ text }) => /\d/.test(text) && !/\p{L}/u.test(text));

/** A cell that spans rows or columns has its text in the first of them. */
function tableOf(boxes: Box[], page: Page): RuledTable | undefined {
  const [lefts, tops] = [distinct(boxes.map(({ x0 }) => x0)), distinct(boxes.map(({ y0 }) => y0))];
  // The boxes of a form touch too, but make no grid.
  if (lefts.length < 2 || tops.length < 2 || boxes.length < 0.55 * lefts.length * tops.length) return undefined;
  const box = boxAround(boxes);
  const lines = page.lines.map((line) => line.filter((word) => holds(box, word))).filter((line) => line.length > 0);
  const cells = tops.map(() => lefts.map(() => ""));
  const words = new Set<Word>();
  for (const cell of boxes) {
    const own = lines.map((line) => line.filter((word) => holds(cell, word))).filter((line) => line.length > 0);
    // Figures under each other are rows that no rule parts, which the words' own places tell better.
    if (own.filter(isFigure).length > 1) return undefined;
    const [row, column] = [tops.findLastIndex((top) => top <= cell.y0), lefts.findLastIndex((left) => left <= cell.x0)];
    cells[row][column] = own.flatMap(inReadingOrder).reduce(joinTexts, cells[row][column]);
    for (const word of own.flat()) words.add(word);
  }
  const rows = cells.filter((row) => row.some(Boolean));
  const isWhole = words.size >= 0.95 * lines.flat().length;
  if (!isWhole || rows.filter((row) => row.filter(Boolean).length > 1).length < 2) return undefined;
  const filled = lefts.map((_, column) => rows.some((row) => row[column]));
  return { box, words: [...words], cells: rows.map((row) => row.filter((_, column) => filled[column])) };
}

/** The tables whose cells are all closed in by lines, with boxes on the upright page. */
export async function ruledTables(open: OpenPage, page: Page): Promise<RuledTable[]> {
  const grey = await uprightGrey(open, page, PIXELS_ACROSS);
  const cells = ruledCells(grey, page.lines.flat()).map((cell) => scaleBox(cell, 1 / grey.width, 1 / grey.height));
  return touchingGroups(cells)
    .flatMap(withoutBanners)
    .flatMap((group) => tableOf(group, page) ?? []);
}
