import { once } from "es-toolkit";
import type { Sharp } from "sharp";
import type { Size } from "./geometry";
import type { Box } from "./page";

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

export async function resized({ data, width, height }: Grey, to: Size): Promise<Grey> {
  const image = (await loadSharp())(data, { raw: { width, height, channels: 1 } });
  return rasterOf(image.resize(to.width, to.height, { fit: "fill" }).toColourspace("b-w"));
}

/** Its colours are spelled out only if they are asked for. */
export function rasterOfGrey(grey: Grey): Raster {
  const coloured = once(() => {
    const { data: shades } = grey;
    const data = new Uint8Array(3 * shades.length).fill(255);
    for (let at = 0; at < shades.length; at++) {
      if (shades[at] < 255) data[3 * at] = data[3 * at + 1] = data[3 * at + 2] = shades[at];
    }
    return data;
  });
  const raster = {
    width: grey.width,
    height: grey.height,
    get data() {
      return coloured();
    },
  };
  greys.set(raster, grey);
  return raster;
}

function toGrey({ data, width, height }: Raster): Grey {
  const grey = new Uint8Array(width * height).fill(255);
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  for (let first = 0; first < grey.length; first += 4) {
    const end = Math.min(first + 4, grey.length);
    const at = 3 * first;
    // Most of a page is white, which is told four pixels at a time.
    if (end - first === 4 && (view.getInt32(at) & view.getInt32(at + 4) & view.getInt32(at + 8)) === -1) continue;
    for (let index = first; index < end; index++) {
      grey[index] = (77 * data[index * 3] + 150 * data[index * 3 + 1] + 29 * data[index * 3 + 2]) >> 8;
    }
  }
  return { data: grey, width, height };
}

const TILE = 64;

function lightestIn({ data, width }: Grey, { x0, y0, x1, y1 }: Box): number {
  let lightest = 0;
  for (let y = y0; y < y1 && lightest < 255; y += 2) {
    for (let x = x0; x < x1; x += 2) lightest = Math.max(lightest, data[y * width + x]);
  }
  return lightest;
}

function markDarker({ data, width }: Grey, { x0, y0, x1, y1 }: Box, than: number, marks: Uint8Array): void {
  for (let y = y0; y < y1; y++) {
    for (let at = y * width + x0, end = y * width + x1; at < end; at++) if (data[at] < than) marks[at] = 1;
  }
}

/** 1 where a pixel is clearly darker than the paper around it, which may be tinted or in shadow. */
export function inkOf(grey: Grey): Uint8Array {
  const ink = new Uint8Array(grey.data.length);
  for (let y0 = 0; y0 < grey.height; y0 += TILE) {
    for (let x0 = 0; x0 < grey.width; x0 += TILE) {
      const tile = { x0, y0, x1: Math.min(grey.width, x0 + TILE), y1: Math.min(grey.height, y0 + TILE) };
      markDarker(grey, tile, Math.ceil(0.72 * lightestIn(grey, tile)), ink);
    }
  }
  return ink;
}
