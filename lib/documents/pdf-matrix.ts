import type { Box } from "./page";
import type { Pdfium, PdfPage } from "./pdfium";

/** An affine map, with the letters that the PDF specification gives its six numbers. */
export type Matrix = { a: number; b: number; c: number; d: number; e: number; f: number };

export type Point = { x: number; y: number };

/** The map from PDF coordinates to points from the top left of the page as drawn, with its crop and rotation. */
export function pageMatrix({ pdfium, handle, width, height }: PdfPage): Matrix {
  const { scratch } = pdfium;
  const place = (x: number, y: number) => {
    pdfium._FPDF_PageToDevice(handle, 0, 0, width * 1000, height * 1000, 0, x, y, scratch, scratch + 4);
    return [pdfium.HEAP32[scratch >> 2] / 1000, pdfium.HEAP32[(scratch >> 2) + 1] / 1000];
  };
  const [[e, f], [rightX, rightY], [upX, upY]] = [place(0, 0), place(1000, 0), place(0, 1000)];
  return { a: (rightX - e) / 1000, b: (rightY - f) / 1000, c: (upX - e) / 1000, d: (upY - f) / 1000, e, f };
}

/** The matrix that the last call wrote to `scratch`, followed by `outer`. */
export function matrixResult({ HEAPF32: heap, scratch }: Pdfium, outer: Matrix): Matrix {
  const at = scratch >> 2;
  const { a, b, c, d, e, f } = outer;
  return {
    a: a * heap[at] + c * heap[at + 1],
    b: b * heap[at] + d * heap[at + 1],
    c: a * heap[at + 2] + c * heap[at + 3],
    d: b * heap[at + 2] + d * heap[at + 3],
    e: a * heap[at + 4] + c * heap[at + 5] + e,
    f: b * heap[at + 4] + d * heap[at + 5] + f,
  };
}

/** Where a matrix takes the point that the last call wrote to `scratch`. */
export function pointResult({ HEAPF32: heap, scratch }: Pdfium, { a, b, c, d, e, f }: Matrix): Point {
  const x = heap[scratch >> 2];
  const y = heap[(scratch >> 2) + 1];
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** The box around where a matrix takes the rectangle whose opposite corners the last call wrote to `scratch`. */
export function boxResult({ HEAPF32: heap, scratch }: Pdfium, { a, b, c, d, e, f }: Matrix): Box {
  const at = scratch >> 2;
  const middleX = (heap[at] + heap[at + 2]) / 2;
  const middleY = (heap[at + 1] + heap[at + 3]) / 2;
  const halfWidth = heap[at + 2] - middleX;
  const halfHeight = heap[at + 3] - middleY;
  const x = a * middleX + c * middleY + e;
  const y = b * middleX + d * middleY + f;
  const reachX = Math.abs(a * halfWidth) + Math.abs(c * halfHeight);
  const reachY = Math.abs(b * halfWidth) + Math.abs(d * halfHeight);
  return { x0: x - reachX, y0: y - reachY, x1: x + reachX, y1: y + reachY };
}

/** A box turned clockwise about the origin by a whole number of quarters, in degrees. */
export function stoodUpright(box: Box, turn: number): Box {
  if (turn === 0) return box;
  return stoodUpright({ x0: -box.y1, y0: box.x0, x1: -box.y0, y1: box.x1 }, turn - 90);
}
