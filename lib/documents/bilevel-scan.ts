import type { Size } from "./geometry";
import type { Pdfium } from "./pdfium";
import { type Raster, rasterOfGrey } from "./raster";
import type { DrawPicture, Placement } from "./sole-picture";

/** A black-and-white picture. Each row lists where its runs of black begin and end. */
type Runs = { width: number; rows: number[][] };

/** PDFium's number for a bitmap of one byte to a pixel. */
const BITMAP_GREY = 1;
const FOUR_WHITE = -1;

/** `start` is a multiple of four. */
function runsIn({ HEAPU8: bytes, HEAP32: fours }: Pdfium, start: number, width: number): number[] {
  const edges: number[] = [];
  const end = start + width;
  for (let at = start; at < end; ) {
    if ((at & 3) === 0) while (at < end && fours[at >> 2] === FOUR_WHITE) at += 4;
    if (at < end && bytes[at] === 0) {
      edges.push(at - start);
      while (at < end && bytes[at] === 0) at++;
      edges.push(at - start);
    } else at++;
  }
  return edges;
}

function runsOf(pdfium: Pdfium, bitmap: number): Runs | undefined {
  if (pdfium._FPDFBitmap_GetFormat(bitmap) !== BITMAP_GREY) return undefined;
  const [start, stride] = [pdfium._FPDFBitmap_GetBuffer(bitmap), pdfium._FPDFBitmap_GetStride(bitmap)];
  const [width, length] = [pdfium._FPDFBitmap_GetWidth(bitmap), pdfium._FPDFBitmap_GetHeight(bitmap)];
  return { width, rows: Array.from({ length }, (_, y) => runsIn(pdfium, start + y * stride, width)) };
}

/** Shares of a drawn pixel's side are counted in these parts, so that those of its area add up to 256. */
const PARTS = 16;

/** One direction of a drawing: where the picture begins and ends along it, its length, and the step between pixels. */
type Axis = { from: number; to: number; length: number; step: number };

/** For each row, or column, of a picture, four numbers: the two drawn ones that it falls on, each with its share of it. */
function sharesAlong({ from, to, length, step }: Axis, count: number): Int32Array {
  const shares = new Int32Array(4 * count);
  const edge = (index: number) => Math.round(PARTS * (from + ((to - from) * index) / count));
  for (let index = 0; index < count; index++) {
    const low = Math.min(edge(index), edge(index + 1));
    const high = Math.max(edge(index), edge(index + 1));
    const first = Math.floor(low / PARTS);
    const border = Math.min(high, PARTS * (first + 1));
    if (first >= 0 && first < length) shares.set([first * step, border - low], 4 * index);
    if (first >= -1 && first < length - 1) shares.set([(first + 1) * step, high - border], 4 * index + 2);
  }
  return shares;
}

function darken(shades: Uint8ClampedArray, edges: number[], columns: Int32Array, row: number, share: number): void {
  for (let run = 0; run < edges.length; run += 2) {
    for (let at = 4 * edges[run], end = 4 * edges[run + 1]; at < end; at += 2) {
      shades[row + columns[at]] -= share * columns[at + 1];
    }
  }
}

/** Each pixel gets as dark as the share of it that black covers. Nothing if the picture would have to be enlarged. */
function reduced(runs: Runs, { width, height }: Size, { box, quarters }: Placement): Raster | undefined {
  const right = { from: box.x0, to: box.x1, length: width, step: 1 };
  const down = { from: box.y0, to: box.y1, length: height, step: width };
  const clockwise = [right, down, ...[right, down].map((axis) => ({ ...axis, from: axis.to, to: axis.from }))];
  const [ofColumns, ofRows] = [clockwise[quarters], clockwise[(quarters + 1) % 4]];
  const isEnlarged = ({ from, to }: Axis, count: number) => Math.abs(to - from) / count > 1 + 1 / PARTS;
  if (isEnlarged(ofColumns, runs.width) || isEnlarged(ofRows, runs.rows.length)) return undefined;
  const [columns, rows] = [sharesAlong(ofColumns, runs.width), sharesAlong(ofRows, runs.rows.length)];
  const shades = new Uint8ClampedArray(width * height).fill(255);
  for (let at = 0; at < rows.length; at += 2) {
    if (rows[at + 1] > 0) darken(shades, runs.rows[at >> 2], columns, rows[at], rows[at + 1]);
  }
  return rasterOfGrey({ data: new Uint8Array(shades.buffer), width, height });
}

/** Decodes a picture of one bit to a pixel. Drawing it then takes time only for its black, which is a small part. */
export function decodeBilevel(pdfium: Pdfium, picture: number): DrawPicture | undefined {
  const bitmap = pdfium._FPDFImageObj_GetBitmap(picture);
  const runs = runsOf(pdfium, bitmap);
  pdfium._FPDFBitmap_Destroy(bitmap);
  return runs && (async (size, placement) => reduced(runs, size, placement));
}
