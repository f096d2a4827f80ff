import { type Size, scaleBox } from "./geometry";
import type { Box } from "./page";

/** With `only`, the box around those of the pixels that are set in that mask. */
export function boxOfPixels(pixels: Int32Array, { width }: Size, only?: Uint8Array): Box {
  let [left, right, first, last] = [width, 0, 2 ** 30, 0];
  for (let index = 0; index < pixels.length; index++) {
    const at = pixels[index];
    if (only && only[at] === 0) continue;
    const x = at % width;
    left = Math.min(left, x);
    right = Math.max(right, x);
    first = Math.min(first, at);
    last = Math.max(last, at);
  }
  return { x0: left, y0: Math.floor(first / width), x1: right + 1, y1: Math.floor(last / width) + 1 };
}

/** Sets the pixels under boxes, which are in fractions of the picture. */
export function fillBoxes(mask: Uint8Array, { width, height }: Size, boxes: Box[], value: number): void {
  for (const box of boxes) {
    const { x0, y0, x1, y1 } = scaleBox(box, width, height);
    for (let y = Math.floor(y0); y < y1; y++) mask.fill(value, y * width + Math.floor(x0), y * width + Math.ceil(x1));
  }
}

/** Calls `visit` with the pixel indexes of each group of 1s that touch side to side. Clears `mask` as it goes. */
export function forEachBlob(mask: Uint8Array, { width }: Size, visit: (pixels: Int32Array) => void): void {
  let queue = new Int32Array(4096);
  let end = 0;
  const take = (index: number) => {
    if (!mask[index]) return;
    mask[index] = 0;
    if (end === queue.length) {
      const full = queue;
      queue = new Int32Array(2 * end);
      queue.set(full);
    }
    queue[end++] = index;
  };
  // A Buffer searches natively, which is far quicker over a mask that is mostly clear.
  const bytes = Buffer.from(mask.buffer, mask.byteOffset, mask.length);
  for (let seed = bytes.indexOf(1); seed >= 0; seed = bytes.indexOf(1, seed)) {
    end = 0;
    take(seed);
    for (let next = 0; next < end; next++) {
      const index = queue[next];
      const x = index % width;
      if (x > 0) take(index - 1);
      if (x < width - 1) take(index + 1);
      if (index >= width) take(index - width);
      if (index + width < mask.length) take(index + width);
    }
    visit(queue.subarray(0, end));
  }
}
