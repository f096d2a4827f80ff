import type { Size } from "./geometry";

/** Calls `visit` with the pixel indexes of each group of set pixels that touch side to side. Clears `mask` as it goes. */
export function forEachBlob(mask: Uint8Array, { width }: Size, visit: (pixels: Int32Array) => void): void {
  const queue = new Int32Array(mask.length);
  let end = 0;
  const take = (index: number) => {
    if (!mask[index]) return;
    mask[index] = 0;
    queue[end++] = index;
  };
  for (let seed = 0; seed < mask.length; seed++) {
    if (!mask[seed]) continue;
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
