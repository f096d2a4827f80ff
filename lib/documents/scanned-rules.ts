import { mean, median } from "es-toolkit";
import { boxOfPixels, fillBoxes, forEachBlob } from "./blobs";
import { heightOf, middleX, middleY, padded, scaleBox, toFractions, turning, widthOf } from "./geometry";
import type { OpenPage } from "./open-page";
import type { Box, Page } from "./page";
import type { Grey } from "./raster";
import { uprightGrey } from "./render-page";
import { scanWidthOf } from "./scan-ink";

/** In pixels. A rule is darker than what lies this far to one side of it, and runs for some way outside any word. */
const [BESIDE, SHORTEST] = [3, 8];
const LONGEST_HIDDEN = 12;
const DARKER = 25;
/** In heights of the text. Anything shorter may be a stroke of a letter that was not read. */
const LEAST_LENGTH = 1.5;

/** Of 255. */
const DARK = 160;

const isDarkerAt = (data: Uint8Array, at: number, reach: number) =>
  data[at - reach] - data[at] > DARKER || data[at + reach] - data[at] > DARKER;

/** The next pixel that may lie on a rule. Most are paper. */
function nextMark(data: Uint8Array, from: number, reach: number): number {
  const end = data.length - reach;
  for (let at = from; at < end; at++) {
    if (data[at] < 255 - DARKER && (data[at] < DARK || isDarkerAt(data, at, reach))) return at;
  }
  return end;
}

/** The pixels that lie on a rule. `along` and `across` are the steps to the next pixel each way. */
function rulePixels({ data }: Grey, inWord: Uint8Array, along: number, across: number): Uint8Array {
  const onRule = new Uint8Array(data.length);
  // For the one row, or for each column: where its run has got to, its length, how much of it is outside words, and how
  // much of its end is hidden.
  const ends = new Int32Array(along).fill(-1);
  const lengths = new Uint16Array(along);
  const bare = new Uint16Array(along);
  const hidden = new Uint16Array(along);
  const reach = BESIDE * across;
  const end = data.length - reach;
  for (let at = nextMark(data, reach + along, reach); at < end; at = nextMark(data, at + 1, reach)) {
    const lane = along === 1 ? 0 : at % along;
    const isDarker = isDarkerAt(data, at, reach);
    if (ends[lane] !== at - along) lengths[lane] = 0;
    // It goes on through a rule that crosses it, and between letters that touch it from both sides, but not over a dark ground.
    if (!isDarker && !(lengths[lane] > 0 && hidden[lane]++ < LONGEST_HIDDEN)) continue;
    ends[lane] = at;
    const bareBefore = lengths[lane]++ > 0 ? bare[lane] : 0;
    if (isDarker) hidden[lane] = 0;
    bare[lane] = bareBefore + (isDarker && !inWord[at] ? 1 : 0);
    if (bare[lane] < SHORTEST) continue;
    // A little longer at both ends, so that it bridges small breaks.
    const start = bareBefore < SHORTEST ? -lengths[lane] - BESIDE : 0;
    for (let step = start; step <= BESIDE; step++) onRule[at + step * along] = 1;
  }
  return onRule;
}

/** The boxes, in pixels, around the long and thin groups of set pixels. */
function strokesIn(mask: Uint8Array, grey: Grey, lengthOf: (box: Box) => number, least: number): Box[] {
  const strokes: Box[] = [];
  forEachBlob(mask, grey, (pixels) => {
    const box = boxOfPixels(pixels, grey);
    const length = lengthOf(box);
    const breadth = widthOf(box) + heightOf(box) - length;
    if (length >= least + 2 * BESIDE && breadth < 2 * BESIDE + 0.1 * length) strokes.push(box);
  });
  return strokes;
}

/** The picture with dark print on a light ground, whichever way round it came. */
function asPositive(grey: Grey, inWord: Uint8Array): Grey {
  const shades: number[] = [];
  for (let at = 0; at < inWord.length; at += 17) if (inWord[at]) shades.push(grey.data[at]);
  // Most of a word's box is ground, and the print pulls the mean away from it.
  const ground = Uint8Array.from(shades).sort()[shades.length >> 1];
  const isNegative = ground < 100 && mean(shades) > ground;
  return isNegative ? { ...grey, data: grey.data.map((shade) => 255 - shade) } : grey;
}

/** A crease, or a printer's streak, runs through the words that a rule would keep clear of. */
function isStreak(stroke: Box, lines: Page["lines"]): boolean {
  if (stroke.x0 !== stroke.x1) return false;
  const passed = lines.filter(([first]) => stroke.y0 < middleY(first) && middleY(first) < stroke.y1);
  const isCrossed = (word: Box) => Math.abs(stroke.x0 - middleX(word)) < 0.4 * widthOf(word);
  return passed.filter((line) => line.some(isCrossed)).length > Math.max(1, passed.length / 4);
}

/** The ruling lines in the picture of a page whose words are known. */
export async function scannedRules(open: OpenPage, page: Page, scan: () => Promise<Grey>): Promise<Box[]> {
  const quarters = Math.round(page.turn / 90);
  const across = scanWidthOf({ ...open, ...page.straightening });
  const grey = await (quarters === 0 && !page.straightening ? scan() : uprightGrey(open, page, across));
  // The picture is turned by quarters only, so it still has the skew that the words have lost.
  const skew = page.turn - quarters * 90;
  const [askew, straight] = [turning(grey, -skew), turning(grey, skew)];
  const words = page.lines.flat().map((word) => askew(scaleBox(word, grey.width, grey.height)));
  const inWord = new Uint8Array(grey.data.length);
  const cores = words.map((word) => toFractions(padded(word, 0, -0.1 * heightOf(word)), grey));
  fillBoxes(inWord, grey, cores, 1);
  const least = LEAST_LENGTH * median(words.map(heightOf));
  const positive = asPositive(grey, inWord);
  const level = strokesIn(rulePixels(positive, inWord, 1, grey.width), grey, widthOf, least).map(straight);
  const upright = strokesIn(rulePixels(positive, inWord, grey.width, 1), grey, heightOf, least).map(straight);
  return [
    ...level.map((box) => ({ ...box, y0: middleY(box), y1: middleY(box) })),
    ...upright.map((box) => ({ ...box, x0: middleX(box), x1: middleX(box) })),
  ]
    .map((rule) => toFractions(rule, grey))
    .filter((rule) => !isStreak(rule, page.lines));
}
