import { once } from "es-toolkit";
import type { Sharp } from "sharp";
import type { Size } from "./geometry";

/** Pixels row by row, three bytes each: red, green, blue. */
export type Raster = Size & { data: Uint8Array };

export const loadSharp = once(async () => {
  const { default: sharp } = await import("sharp");
  // Documents are read side by side, one to a thread, and each image is used once.
  sharp.concurrency(1);
  sharp.cache(false);
  return sharp;
});

export async function imageOf({ data, width, height }: Raster): Promise<Sharp> {
  return (await loadSharp())(data, { raw: { width, height, channels: 3 } });
}

export async function rasterOf(image: Sharp): Promise<Raster> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export async function rotated(raster: Raster, degrees: number): Promise<Raster> {
  return degrees === 0 ? raster : rasterOf((await imageOf(raster)).rotate(degrees, { background: "white" }));
}

/** Pixels row by row, one byte each. */
export type Grey = Size & { data: Uint8Array };

const greys = new WeakMap<Raster, Grey>();

/** The same object for the same raster: never change it. */
export function greyOf(raster: Raster): Grey {
  const grey = greys.get(raster) ?? toGrey(raster);
  greys.set(raster, grey);
  return grey;
}

function toGrey({ data, width, height }: Raster): Grey {
  const grey = new Uint8Array(width * height);
  for (let index = 0; index < grey.length; index++) {
    grey[index] = (77 * data[index * 3] + 150 * data[index * 3 + 1] + 29 * data[index * 3 + 2]) >> 8;
  }
  return { data: grey, width, height };
}

const TILE = 64;

/** 1 where a pixel is clearly darker than the paper around it, which may be tinted or in shadow. */
export function inkOf({ data, width, height }: Grey): Uint8Array {
  const ink = new Uint8Array(data.length);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [right, bottom] = [Math.min(width, left + TILE), Math.min(height, top + TILE)];
      let paper = 0;
      for (let y = top; y < bottom; y += 2)
        for (let x = left; x < right; x += 2) paper = Math.max(paper, data[y * width + x]);
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) if (data[y * width + x] < 0.72 * paper) ink[y * width + x] = 1;
      }
    }
  }
  return ink;
}
