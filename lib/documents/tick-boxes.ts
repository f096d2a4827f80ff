import { sum } from "es-toolkit";
import { boxOfPixels, forEachBlob } from "./blobs";
import { heightOf, overlapX, overlapY, padded, type Size, toFractions, turnedSize, widthOf } from "./geometry";
import type { OpenPage } from "./open-page";
import type { Box, Mark, Page, Word } from "./page";
import { type Grey, greyOf, inkOf, rotated } from "./raster";
import { drawView } from "./render-page";
import { straightened } from "./straighten-page";

const DPI = 170;
/** The sides that a tick box can have, in pixels. */
const [SMALLEST, LARGEST] = [5.5, 30].map((points) => (points * DPI) / 72);
const TICKED_INK = 0.06;

type Inked = (x: number, y: number) => boolean;

function shareOf(count: number, holds: (index: number) => boolean): number {
  let held = 0;
  for (let index = 0; index < count; index++) if (holds(index)) held++;
  return held / count;
}

function inkIn(box: Box, inked: Inked): number {
  const [left, top] = [Math.round(box.x0), Math.round(box.y0)];
  const [width, height] = [Math.max(1, Math.round(widthOf(box))), Math.max(1, Math.round(heightOf(box)))];
  return shareOf(width * height, (index) => inked(left + (index % width), top + Math.floor(index / width)));
}

const inset = (box: Box, share: number): Box => padded(box, -share * widthOf(box), -share * heightOf(box));

/** The first and last of some rows (or columns) that hold a long straight stroke. A tick, being slanted, has none. */
function outerStrokes(from: number, to: number, start: number, end: number, inked: Inked): [number, number] {
  const lengths = Array.from({ length: to - from }, (_, index) => {
    let [longest, run, missed] = [0, 0, 0];
    for (let along = start; along < end; along++) {
      missed = inked(along, from + index) ? 0 : missed + 1;
      run = missed > 2 || (missed > 0 && run === 0) ? 0 : run + 1;
      if (missed === 0) longest = Math.max(longest, run);
    }
    return longest;
  });
  const least = 0.72 * Math.max(...lengths);
  return [
    from + lengths.findIndex((length) => length >= least),
    from + lengths.findLastIndex((length) => length >= least) + 1,
  ];
}

function squareIn(blob: Box, inked: Inked): Box | undefined {
  const [y0, y1] = outerStrokes(blob.y0, blob.y1, blob.x0, blob.x1, inked);
  const [x0, x1] = outerStrokes(blob.x0, blob.x1, y0, y1, (y, x) => inked(x, y));
  const [width, height] = [x1 - x0, y1 - y0];
  const [shorter, longer] = [Math.min(width, height), Math.max(width, height)];
  if (shorter < SMALLEST || longer > LARGEST || longer > 1.25 * shorter) return undefined;
  const sides = [
    shareOf(width, (at) => inked(x0 + at, y0) || inked(x0 + at, y0 + 1)),
    shareOf(width, (at) => inked(x0 + at, y1 - 1) || inked(x0 + at, y1 - 2)),
    shareOf(height, (at) => inked(x0, y0 + at) || inked(x0 + 1, y0 + at)),
    shareOf(height, (at) => inked(x1 - 1, y0 + at) || inked(x1 - 2, y0 + at)),
  ];
  const isOutlined = Math.min(...sides) > 0.75 && sum(sides) > 3.7;
  return isOutlined ? { x0, y0, x1, y1 } : undefined;
}

const AROUND = Array.from({ length: 32 }, (_, step) => ({
  cos: Math.cos((step * Math.PI) / 16),
  sin: Math.sin((step * Math.PI) / 16),
}));

/** Whether ink runs all round a circle, with paper just outside it. */
function isRing(x: number, y: number, radius: number, inked: Inked): boolean {
  const at = ({ cos, sin }: (typeof AROUND)[number], inward: number) =>
    inked(Math.floor(x + (radius - inward) * cos), Math.floor(y + (radius - inward) * sin));
  let missed = 0;
  for (const way of AROUND) if (!(at(way, 0.3) || at(way, 1.2) || at(way, 2.1)) && ++missed >= 2) return false;
  return AROUND.filter((way) => at(way, -2)).length < 6;
}

/** The largest circle that the blob traces. A tick may stick out of it on any side. */
function ringIn(blob: Box, inked: Inked): Box | undefined {
  const largest = Math.min(widthOf(blob), heightOf(blob), LARGEST);
  const smallest = Math.max(1.2 * SMALLEST, 0.65 * Math.max(widthOf(blob), heightOf(blob)));
  for (let side = Math.floor(largest); side >= smallest; side--) {
    for (let y0 = blob.y0; y0 + side <= blob.y1; y0++) {
      for (let x0 = blob.x0; x0 + side <= blob.x1; x0++) {
        if (isRing(x0 + side / 2, y0 + side / 2, side / 2, inked)) return { x0, y0, x1: x0 + side, y1: y0 + side };
      }
    }
  }
}

/** A letter that looks like a box or a ring has other letters close beside it. */
function standsAlone(blob: Box, shape: Box, inked: Inked): boolean {
  const { y0, y1 } = inset(shape, 0.2);
  const reach = Math.round(0.22 * heightOf(shape));
  const before = { x0: blob.x0 - reach, x1: blob.x0, y0, y1 };
  const after = { x0: blob.x1, x1: blob.x1 + reach, y0, y1 };
  return inkIn(before, inked) < 0.04 && inkIn(after, inked) < 0.04;
}

function thickened(ink: Uint8Array, width: number): Uint8Array {
  const thick = ink.slice();
  for (let at = width; at < ink.length - width; at++) {
    if (ink[at] === 1) thick[at - 1] = thick[at + 1] = thick[at - width] = thick[at + width] = 1;
  }
  return thick;
}

function marksIn(grey: Grey): Mark[] {
  const ink = inkOf(grey);
  const { width } = grey;
  const inked: Inked = (x, y) => ink[y * width + x] === 1;
  const marks: Mark[] = [];
  // Thickened, so that an outline that the scanner broke is still one blob.
  forEachBlob(thickened(ink, width), grey, (pixels) => {
    const blob = boxOfPixels(pixels, grey, ink);
    const [shorter, longer] = [Math.min(widthOf(blob), heightOf(blob)), Math.max(widthOf(blob), heightOf(blob))];
    if (shorter < SMALLEST || longer > 2 * LARGEST) return;
    const shape = squareIn(blob, inked) ?? ringIn(blob, inked);
    if (!shape || widthOf(blob) > 2 * widthOf(shape) || !standsAlone(blob, shape, inked)) return;
    const inside = Math.round(100 * inkIn(inset(shape, 0.26), inked)) / 100;
    marks.push({ ...shape, ticked: inside > TICKED_INK, ink: inside });
  });
  return marks;
}

/** Bold letters can close up into a box. A real one is at most read as a word's first or last letter. */
function isInsideWord(mark: Box, word: Word): boolean {
  const margin = 0.3 * widthOf(mark);
  const isWithin =
    word.x0 < mark.x0 - margin && word.x1 > mark.x1 + margin && overlapY(mark, word) > 0.5 * heightOf(mark);
  const isLetterSized =
    overlapX(mark, word) > 0.5 * widthOf(mark) && overlapY(mark, word) > 0 && heightOf(mark) < 0.5 * heightOf(word);
  return (isWithin || isLetterSized) && /^\p{L}{2,}\P{L}?$/u.test(word.text);
}

/** The tick boxes and radio buttons in a page's pixels, on the page as it was stood upright. */
export async function findTickBoxes(
  page: OpenPage,
  { turn, straightening, lines }: Pick<Page, "turn" | "straightening" | "lines">,
): Promise<Mark[]> {
  const drawn = await drawView(straightened(page, straightening), { dpi: DPI });
  const upright = await rotated(drawn, turn);
  const sheet: Size = turnedSize(drawn, turn);
  // Turning by a slight angle adds a margin all round.
  const [x, y] = [(upright.width - sheet.width) / 2, (upright.height - sheet.height) / 2];
  return marksIn(greyOf(upright))
    .map((mark) => ({
      ...mark,
      ...toFractions({ x0: mark.x0 - x, y0: mark.y0 - y, x1: mark.x1 - x, y1: mark.y1 - y }, sheet),
    }))
    .filter((mark) => !lines.some((line) => line.some((word) => isInsideWord(mark, word))));
}
