import { type Homography, project } from "./homography";
import type { Box, Page, Source } from "./page";

export type Size = { width: number; height: number };

export const WHOLE_PAGE: Box = { x0: 0, y0: 0, x1: 1, y1: 1 };

/** A stretch from left to right. */
export type Span = Pick<Box, "x0" | "x1">;

export const widthOf = (box: Span): number => box.x1 - box.x0;
export const heightOf = (box: Box): number => box.y1 - box.y0;
export const middleX = (box: Span): number => (box.x0 + box.x1) / 2;
export const middleY = (box: Box): number => (box.y0 + box.y1) / 2;

/** Negative where there is a gap. */
export const overlapX = (a: Span, b: Span): number => Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
export const overlapY = (a: Box, b: Box): number => Math.min(a.y1, b.y1) - Math.max(a.y0, b.y0);

export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const sharedArea = (a: Box, b: Box): number => Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));

export function boxAround(boxes: readonly Box[]): Box {
  const around = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
  for (const box of boxes) {
    around.x0 = Math.min(around.x0, box.x0);
    around.y0 = Math.min(around.y0, box.y0);
    around.x1 = Math.max(around.x1, box.x1);
    around.y1 = Math.max(around.y1, box.y1);
  }
  return around;
}

export const scaleBox = (box: Box, x: number, y: number): Box => ({
  x0: box.x0 * x,
  y0: box.y0 * y,
  x1: box.x1 * x,
  y1: box.y1 * y,
});

export const padded = ({ x0, y0, x1, y1 }: Box, x: number, y: number): Box => ({
  x0: x0 - x,
  y0: y0 - y,
  x1: x1 + x,
  y1: y1 + y,
});

const fraction = (value: number) => Math.round(Math.min(1, Math.max(0, value)) * 1e5) / 1e5;

/** A box in the units of `size`, as fractions of it. */
export const toFractions = (box: Box, { width, height }: Size): Box => ({
  x0: fraction(box.x0 / width),
  y0: fraction(box.y0 / height),
  x1: fraction(box.x1 / width),
  y1: fraction(box.y1 / height),
});

export const isSideways = (degrees: number): boolean => Math.round(degrees / 90) % 2 !== 0;

export const turnedSize = ({ width, height }: Size, degrees: number): Size =>
  isSideways(degrees) ? { width: height, height: width } : { width, height };

/** Turns boxes clockwise with the sheet that they lie on. Each keeps its size, so a slight skew does not swell it. */
export function turning(sheet: Size, degrees: number): (box: Box) => Box {
  const turned = turnedSize(sheet, degrees);
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return (box) => {
    const fromX = middleX(box) - sheet.width / 2;
    const fromY = middleY(box) - sheet.height / 2;
    const x = turned.width / 2 + fromX * cos - fromY * sin;
    const y = turned.height / 2 + fromX * sin + fromY * cos;
    const { width, height } = turnedSize({ width: widthOf(box), height: heightOf(box) }, degrees);
    return { x0: x - width / 2, y0: y - height / 2, x1: x + width / 2, y1: y + height / 2 };
  };
}

/** The box around where a map takes the corners of a box. */
export function projectBox(map: Homography, { x0, y0, x1, y1 }: Box): Box {
  const corners = [x0, x1].flatMap((x) => [y0, y1].map((y) => project(map, { x, y })));
  return boxAround(corners.map(({ x, y }) => ({ x0: x, y0: y, x1: x, y1: y })));
}

/** A page without what is on it. */
export type PageFrame = Pick<Page, "number" | "width" | "height" | "turn" | "straightening">;

/** Where words (or any boxes) of an upright page lie on that page as `renderPage` draws it. */
export function sourceOf(page: PageFrame, words: readonly Box[]): Source {
  const turnBack = turning(page, -page.turn);
  const drawn = words.map((word) => turnBack(scaleBox(word, page.width, page.height)));
  const sheet = turnedSize(page, page.turn);
  if (!page.straightening) return { page: page.number, box: toFractions(boxAround(drawn), sheet) };
  const { toDrawn } = page.straightening;
  const onPhoto = drawn.map((box) => projectBox(toDrawn, toFractions(box, sheet)));
  return { page: page.number, box: toFractions(boxAround(onPhoto), { width: 1, height: 1 }) };
}
