import { sum } from "es-toolkit";
import { fillBoxes } from "./blobs";
import { heightOf, padded, type Size, scaleBox, toFractions } from "./geometry";
import type { OpenPage, RawPage } from "./open-page";
import type { Box } from "./page";
import { type Grey, greyOf, inkOf } from "./raster";
import { drawView } from "./render-page";

/** How many pixels across a scan is searched at. An image is never enlarged: that is slow, and makes rules of its grain. */
export const scanWidthOf = ({ ownScale = Infinity, width }: Pick<OpenPage, "ownScale" | "width">): number =>
  Math.min(1000, Math.round(ownScale * width));

/** A scanned page as it is drawn: the one picture in which its text layer is checked and its rules are found. */
export const drawScan = async (page: OpenPage): Promise<Grey> =>
  greyOf(await drawView(page, { width: scanWidthOf(page) }));

/** Words cover more than this even of a page full of rules. Text that merely lies over a page covers half as much. */
const LEAST_INK_COVERED = 0.3;

function inkCount(ink: Uint8Array): number {
  const fours = new Int32Array(ink.buffer, ink.byteOffset, ink.length >> 2);
  let count = sum([...ink.subarray(4 * fours.length)]);
  // The product adds up four bytes in its highest one.
  for (let at = 0; at < fours.length; at++) count += Math.imul(fours[at], 0x01010101) >> 24;
  return count;
}

/** Hidden text need not be of what the page shows: archives hide their own notes there, and so can anyone. */
export function missesTheInk({ words }: RawPage, sheet: Size, scan: Grey): boolean {
  const ink = inkOf(scan);
  const all = inkCount(ink);
  const boxes = words.map((word) => toFractions(word, sheet));
  fillBoxes(ink, scan, boxes, 0);
  return all - inkCount(ink) < LEAST_INK_COVERED * all;
}

/** Of 255. The grain of paper varies by less, and the faintest print by more. */
const GRAIN = 16;

function isBlank({ data, width, height }: Grey, box: Box): boolean {
  const { x0, y0, x1, y1 } = scaleBox(box, width, height);
  let [darkest, lightest] = [255, 0];
  for (let y = Math.floor(y0); y < y1; y++) {
    for (let x = Math.floor(x0); x < x1; x++) {
      darkest = Math.min(darkest, data[y * width + x]);
      lightest = Math.max(lightest, data[y * width + x]);
      if (lightest - darkest > GRAIN) return false;
    }
  }
  return true;
}

/** A scan's text layer without the words that lie on blank paper. One that is out of place as a whole is left alone. */
export function withoutInklessWords(layer: RawPage, sheet: Size, scan: Grey): RawPage {
  // Scanners place their words loosely.
  const around = (word: Box) => toFractions(padded(word, heightOf(word) / 4, heightOf(word) / 8), sheet);
  const words = layer.words.filter((word) => !isBlank(scan, around(word)));
  return words.length === layer.words.length || missesTheInk(layer, sheet, scan) ? layer : { ...layer, words };
}
