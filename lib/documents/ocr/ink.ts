import type { Cutting } from "./paddle-models";
import type { Letter } from "./read-letters";

/** Where a letter's ink starts and ends along a cutting. */
export type Extent = { start: number; end: number };

/** The rows that a strip's letters fill, and each letter's columns. */
export type Ink = { top: number; bottom: number; extents: Extent[] };

/** 1 where there is ink, whether the print is dark on light or light on dark. */
function inkMask({ shades }: Cutting): Uint8Array {
  let dark = 0;
  for (let index = 0; index < shades.length; index++) dark += Number(shades[index] < 0);
  const sign = dark > shades.length * 0.6 ? -1 : 1;
  const mask = new Uint8Array(shades.length);
  for (let index = 0; index < shades.length; index++) mask[index] = Number(shades[index] * sign < 0.2);
  return mask;
}

/** Grows from the middle row for as long as rows hold letters: not blank, and not a ruled line. */
function inkedRows(mask: Uint8Array, { width, height }: Cutting): [top: number, bottom: number] {
  const rows = new Int32Array(height);
  for (let row = 0; row < height; row++) {
    for (let at = row * width; at < (row + 1) * width; at++) rows[row] += mask[at];
  }
  const middle = height / 2;
  const usual = Math.max(...rows.slice(middle - 4, middle + 4));
  const holdsLetters = (count: number) => count > 0.12 * usual && count < Math.max(0.8 * width, usual + 1);
  let [top, bottom] = [middle - 5, middle + 5];
  while (top > 0 && holdsLetters(rows[top - 1])) top--;
  while (bottom < height && holdsLetters(rows[bottom])) bottom++;
  return [top, bottom];
}

/** The longest run of blank columns that passes between two places, or no width at all midway. */
function widestGap(inked: Uint8Array, from: number, to: number): Extent {
  let widest = { start: (from + to) / 2, end: (from + to) / 2 };
  let most = 0;
  for (let column = Math.floor(from); column < to; column++) {
    if (inked[column]) continue;
    let [start, end] = [column, column];
    while (start > 0 && !inked[start - 1]) start--;
    while (end < inked.length && !inked[end]) end++;
    const between = Math.min(end, to) - Math.max(start, from);
    const isMostlyBetween = between > (end - start) / 2;
    if (between > most)
      [most, widest] = [
        between,
        isMostlyBetween ? { start, end } : { start: Math.max(start, from), end: Math.min(end, to) },
      ];
    column = end;
  }
  return widest;
}

/** The recognizer places letters only roughly. The ink says exactly where they and the gaps between them are. */
export function measureInk(cutting: Cutting, letters: Letter[]): Ink {
  const mask = inkMask(cutting);
  const [top, bottom] = inkedRows(mask, cutting);
  const inked = new Uint8Array(cutting.width);
  for (let row = top; row < bottom; row++) {
    for (let column = 0; column < inked.length; column++) inked[column] |= mask[row * inked.length + column];
  }
  const reach = (bottom - top) * 0.7;
  const places = [Math.max(0, letters[0].at - reach), ...letters.map((letter) => letter.at)];
  places.push(Math.min(cutting.width, places[letters.length] + reach));
  const gaps = places.slice(1).map((place, index) => widestGap(inked, places[index], place));
  const extents = letters.map((_, index) => ({
    start: gaps[index].end,
    end: Math.max(gaps[index].end + 1, gaps[index + 1].start),
  }));
  return { top, bottom, extents };
}
