import type { Grey } from "@/lib/documents/raster";
import type { Network } from "./paddle-models";

/** The detector takes pictures whose sides are multiples of this. */
export const GRAIN = 32;
/** The detector needs about 200 bytes for each pixel, and ONNX Runtime keeps the most that it has ever needed. */
const BAND_PIXELS = 800_000;
/** In rows. A band reaches this far into the next, so that even large print at its edge is seen whole. */
const OVERLAP = 3 * GRAIN;

/** For each pixel, the chance that it lies in the core of a line of text. A large picture is taken in bands. */
export async function detectText(detector: Network, { data, width, height }: Grey): Promise<Float32Array> {
  const chances = new Float32Array(data.length);
  const rows = Math.ceil(height / Math.ceil(data.length / BAND_PIXELS) / GRAIN) * GRAIN;
  for (let top = 0; top < height; top += rows) {
    const [from, to] = [Math.max(0, top - OVERLAP), Math.min(height, top + rows + OVERLAP)];
    const shades = new Float32Array((to - from) * width);
    for (let at = 0; at < shades.length; at++) shades[at] = data[from * width + at] / 127.5 - 1;
    const [band] = await detector(shades, { width, height: to - from });
    chances.set(band.data.subarray((top - from) * width, (top - from + rows) * width), top * width);
  }
  return chances;
}
