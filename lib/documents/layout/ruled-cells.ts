import { boxOfPixels, fillBoxes, forEachBlob } from "@/lib/documents/blobs";
import { areaOf, heightOf, padded, widthOf } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import type { Grey } from "@/lib/documents/raster";

/** In pixels. A rule is darker than what lies this far to one side of it, and runs for some way outside any word. */
const [BESIDE, SHORTEST] = [3, 8];
const DARKER = 25;

/** Clears the pixels of `open` that lie on a rule. `along` and `across` are the steps to the next pixel each way. */
function closeRules({ data }: Grey, inWord: Uint8Array, open: Uint8Array, along: number, across: number): void {
  const [lengths, bare] = [new Uint16Array(data.length), new Uint16Array(data.length)];
  const reach = BESIDE * across;
  for (let at = reach + along; at < data.length - reach; at++) {
    const isDarker = Math.max(data[at - reach], data[at + reach]) - data[at] > DARKER;
    // It goes on through a rule that crosses it, and between letters that touch it from both sides.
    if (!isDarker && !(lengths[at - along] > 0 && data[at] < 160)) continue;
    lengths[at] = lengths[at - along] + 1;
    bare[at] = bare[at - along] + 1 - inWord[at];
    if (bare[at] < SHORTEST) continue;
    // A little longer at both ends, so that it meets the rules that cross it.
    const start = bare[at - along] < SHORTEST ? -lengths[at] - BESIDE : 0;
    for (let step = start; step <= BESIDE; step++) open[at + step * along] = 0;
  }
}

/** The rectangles that ruled lines close in, in pixels. */
export function ruledCells(grey: Grey, words: Box[]): Box[] {
  const [inWord, open] = [new Uint8Array(grey.data.length), new Uint8Array(grey.data.length).fill(1)];
  fillBoxes(
    inWord,
    grey,
    words.map((word) => padded(word, 0, -0.1 * heightOf(word))),
    1,
  );
  closeRules(grey, inWord, open, 1, grey.width);
  closeRules(grey, inWord, open, grey.width, 1);
  const cells: Box[] = [];
  forEachBlob(open, grey, (pixels) => {
    if (pixels.length < 100 || pixels.length > open.length / 3) return;
    const box = boxOfPixels(pixels, grey);
    if (Math.min(widthOf(box), heightOf(box)) > 2 * BESIDE && pixels.length > 0.7 * areaOf(box)) cells.push(box);
  });
  return cells;
}
