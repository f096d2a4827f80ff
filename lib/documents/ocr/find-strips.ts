import { median } from "es-toolkit";
import { forEachBlob } from "@/lib/documents/blobs";
import { type Grey, greyOf, type Raster, resized } from "@/lib/documents/raster";
import { detectText, GRAIN } from "./detect-text";
import { loadPaddleModels, type Network } from "./paddle-models";

/** A rectangle around one line of text, in pixels: its centre, its size, and its heading in radians clockwise. */
export type Strip = { x: number; y: number; length: number; thickness: number; heading: number };

const FIRST_LOOK_PIXELS = 600_000;
const MOST_PIXELS = 5_000_000;
/** The thickness of a strip, in the detector's pixels, at which it does best, and below which it misses text. */
const [BEST_THICKNESS, LEAST_THICKNESS] = [24, 18];
const TEXT_CHANCE = 0.2;
const SURE_ENOUGH = 0.4;
/** The detector marks only the core of a line. This is how far to grow it to take in whole letters and a margin. */
const GROWTH = 2.1;

type Core = { xs: Float32Array; ys: Float32Array };

/** The direction of a core's longer axis, if it is long enough to have one. */
function headingOf({ xs, ys }: Core): number | undefined {
  const meanX = xs.reduce((sum, x) => sum + x) / xs.length;
  const meanY = ys.reduce((sum, y) => sum + y) / ys.length;
  let [xx, xy, yy] = [0, 0, 0];
  for (let index = 0; index < xs.length; index++) {
    xx += (xs[index] - meanX) ** 2;
    xy += (xs[index] - meanX) * (ys[index] - meanY);
    yy += (ys[index] - meanY) ** 2;
  }
  const spread = Math.hypot(xx - yy, 2 * xy);
  const elongation = Math.sqrt((xx + yy + spread) / (xx + yy - spread));
  const heading = Math.atan2(2 * xy, xx - yy) / 2;
  return elongation > (Math.abs(heading) > 1.2 ? 3 : 6) ? heading : undefined;
}

function stripAround({ xs, ys }: Core, heading: number, pixel: number): Strip {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  let [start, end, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let index = 0; index < xs.length; index++) {
    const along = xs[index] * cos + ys[index] * sin;
    const across = ys[index] * cos - xs[index] * sin;
    start = Math.min(start, along);
    end = Math.max(end, along);
    top = Math.min(top, across);
    bottom = Math.max(bottom, across);
  }
  const length = end - start + pixel;
  const area = xs.length * pixel * pixel;
  const margin = (GROWTH * area) / (2 * (length + area / length));
  const [along, across] = [(start + end) / 2, (top + bottom) / 2];
  return {
    x: along * cos - across * sin,
    y: along * sin + across * cos,
    length: length + 2 * margin,
    thickness: (bottom - top + pixel + area / length) / 2 + 2 * margin,
    heading,
  };
}

export const isLevel = (heading: number): boolean => Math.abs(heading) < Math.PI / 4;

/** How far a heading is from the nearest quarter turn. */
export const offSquare = (heading: number): number => heading - (Math.round(heading / (Math.PI / 2)) * Math.PI) / 2;

/** Looks at a picture at `scale` times its size. */
async function findAtScale(detector: Network, grey: Grey, scale: number): Promise<Strip[]> {
  const [width, height] = [grey.width, grey.height].map(
    (side) => Math.max(1, Math.round((side * scale) / GRAIN)) * GRAIN,
  );
  const chances = await detectText(detector, await resized(grey, { width, height }));
  const area = width * height;
  const mask = new Uint8Array(area);
  for (let index = 0; index < area; index++) if (chances[index] > TEXT_CHANCE) mask[index] = 1;

  const [scaleX, scaleY] = [grey.width / width, grey.height / height];
  const cores: Core[] = [];
  forEachBlob(mask, { width, height }, (pixels) => {
    if (pixels.length < 6) return;
    const [xs, ys] = [new Float32Array(pixels.length), new Float32Array(pixels.length)];
    let sureness = 0;
    for (let index = 0; index < pixels.length; index++) {
      sureness += chances[pixels[index]];
      xs[index] = ((pixels[index] % width) + 0.5) * scaleX;
      ys[index] = (Math.floor(pixels[index] / width) + 0.5) * scaleY;
    }
    if (sureness >= SURE_ENOUGH * pixels.length) cores.push({ xs, ys });
  });
  const headings = cores.map(headingOf);
  const usual = median(headings.filter((heading) => heading !== undefined).map(offSquare)) || 0;
  return cores.map((core, index) => stripAround(core, headings[index] ?? usual, Math.sqrt(scaleX * scaleY)));
}

function topOf({ data, width, height }: Grey, rows: number): Grey {
  const kept = Math.min(height, Math.ceil(rows));
  return { data: data.subarray(0, kept * width), width, height: kept };
}

/** A share of the height, which takes in the whole of a line that lies at the very end of the part that is wanted. */
const OVERLAP = 0.02;

/**
 * Finds the lines of text in a picture. It looks at it small, and again larger if its print turns out to be fine. The
 * second look goes only as far down as `depth`, a share of the height.
 */
export async function findStrips(raster: Raster, zoom: number, depth = 1): Promise<Strip[]> {
  const grey = greyOf(raster);
  const { detector } = await loadPaddleModels();
  const scaleFor = (pixels: number) => Math.min(2, Math.sqrt(pixels / (raster.width * raster.height)));
  const scale = Math.min(zoom, scaleFor(Math.min(MOST_PIXELS, FIRST_LOOK_PIXELS * zoom ** 2)));
  const strips = await findAtScale(detector, grey, scale);
  const thickness = median(strips.map((strip) => strip.thickness)) / zoom;
  if (thickness * scale >= LEAST_THICKNESS) return strips;
  const closer = Math.min(scaleFor(MOST_PIXELS), BEST_THICKNESS / thickness || scale * 1.5);
  if (closer <= scale * 1.1) return strips;
  const isWanted = ({ y }: Strip) => y <= depth * grey.height;
  const fine = await findAtScale(detector, topOf(grey, (depth + OVERLAP) * grey.height), closer);
  return [...fine.filter(isWanted), ...strips.filter((strip) => !isWanted(strip))];
}
