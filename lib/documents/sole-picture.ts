import { areaOf, padded, type Size, sharedArea } from "./geometry";
import type { Box } from "./page";
import { isPainted, layerOf, ownMatrix, type PdfObject } from "./pdf-objects";
import type { Pdfium, PdfPage } from "./pdfium";
import type { Raster } from "./raster";

/** Where a picture lies, and the quarter turns clockwise with which it is drawn. */
export type Placement = { box: Box; quarters: number };

/** Draws a picture on white of this size. The placement is in whole pixels. Nothing where PDFium had better do it. */
export type DrawPicture = (size: Size, placement: Placement) => Promise<Raster | undefined>;

export type SolePicture = Placement & {
  handle: number;
  /** Its pixels to a point, in the direction in which it has most. */
  scale: number;
};

/** In points. */
const SLACK = 1;

/** Whether no clip, layer or transparency can hide any of an object. PDFium drops a clip that cuts nothing off. */
const isUnveiled = (pdfium: Pdfium, object: PdfObject): boolean =>
  pdfium._FPDFClipPath_CountPaths(pdfium._FPDFPageObj_GetClipPath(object.handle)) < 0 &&
  !pdfium._FPDFPageObj_HasTransparency(object.handle) &&
  layerOf(pdfium, object) === undefined &&
  (!object.form || isUnveiled(pdfium, object.form));

/** The picture that is all that a page shows, as on most scans, if it is neither mirrored nor aslant. */
export function solePictureOf(page: PdfPage, objects: PdfObject[]): SolePicture | undefined {
  const { pdfium, width, height } = page;
  const painted = objects.filter((object) => object.kind !== "form" && (object.kind !== "text" || isPainted(object)));
  const top = painted.at(-1);
  const sheet = { x0: 0, y0: 0, x1: width, y1: height };
  if (top?.kind !== "picture" || sharedArea(top.box, sheet) < areaOf(sheet) / 2) return undefined;
  const { x0, y0, x1, y1 } = padded(top.box, SLACK, SLACK);
  const isCovered = ({ box }: PdfObject) => box.x0 >= x0 && box.y0 >= y0 && box.x1 <= x1 && box.y1 <= y1;
  if (!painted.every(isCovered) || !isUnveiled(pdfium, top) || pdfium._FPDFPage_GetAnnotCount(page.handle) > 0)
    return undefined;
  const { a, b, c, d } = ownMatrix(pdfium, top);
  const isLevel = areaOf(top.box) - Math.abs(a * d - b * c) < SLACK * width;
  if (a * d - b * c > 0 || !isLevel) return undefined;
  pdfium._FPDFImageObj_GetImagePixelSize(top.handle, pdfium.scratch, pdfium.scratch + 4);
  const [columns, rows] = pdfium.HEAP32.subarray(pdfium.scratch >> 2);
  const scale = Math.max(columns / Math.hypot(a, b), rows / Math.hypot(c, d));
  return { handle: top.handle, box: top.box, scale, quarters: Math.round((2 * Math.atan2(b, a)) / Math.PI) & 3 };
}
