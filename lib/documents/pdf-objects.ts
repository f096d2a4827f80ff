import { range, sum, sumBy } from "es-toolkit";
import { areaOf, type Size } from "./geometry";
import type { Box } from "./page";
import { boxResult, type Matrix, matrixResult, type Point, pageMatrix, pointResult } from "./pdf-matrix";
import type { Pdfium, PdfPage } from "./pdfium";

/** By PDFium's numbers for them. */
const KINDS = [undefined, "text", "path", "picture", "shading", "form"] as const;

/** Each from 0 to 255. */
export type Colour = { red: number; green: number; blue: number; alpha: number };

/** One thing that a page draws. A form is a group of others: what the specification calls a form XObject. */
export type PdfObject = {
  handle: number;
  kind: (typeof KINDS)[number];
  /** An object is drawn over those with a lower number. */
  order: number;
  /** In points on the page as drawn. */
  box: Box;
  /** From the coordinates of the page or form that holds it to those of `box`. */
  matrix: Matrix;
  form?: PdfObject;
  /** Set on text and paths that are painted so. */
  fill?: Colour;
  stroke?: Colour;
};

/** PDFium's text rendering modes. The others paint nothing. */
const [FILLED_TEXT, STROKED_TEXT] = [new Set([0, 2, 4, 6]), new Set([1, 2, 5, 6])];
/** Stands for a pattern, which has no one colour. */
const GREY: Colour = { red: 128, green: 128, blue: 128, alpha: 255 };

function colourOf(pdfium: Pdfium, handle: number, paint: "Fill" | "Stroke"): Colour {
  const { scratch } = pdfium;
  const read = paint === "Fill" ? pdfium._FPDFPageObj_GetFillColor : pdfium._FPDFPageObj_GetStrokeColor;
  if (!read(handle, scratch, scratch + 4, scratch + 8, scratch + 12)) return GREY;
  const [heap, at] = [pdfium.HEAP32, scratch >> 2];
  return { red: heap[at], green: heap[at + 1], blue: heap[at + 2], alpha: heap[at + 3] };
}

function paintsOf(pdfium: Pdfium, handle: number, kind: PdfObject["kind"]): { fills: boolean; strokes: boolean } {
  if (kind === "text") {
    const mode = pdfium._FPDFTextObj_GetTextRenderMode(handle);
    return { fills: FILLED_TEXT.has(mode), strokes: STROKED_TEXT.has(mode) };
  }
  const { scratch } = pdfium;
  if (!pdfium._FPDFPath_GetDrawMode(handle, scratch, scratch + 4)) return { fills: false, strokes: false };
  return { fills: pdfium.HEAP32[scratch >> 2] !== 0, strokes: pdfium.HEAP32[(scratch >> 2) + 1] !== 0 };
}

export function ownMatrix(pdfium: Pdfium, { handle, matrix }: PdfObject): Matrix {
  pdfium._FPDFPageObj_GetMatrix(handle, pdfium.scratch);
  return matrixResult(pdfium, matrix);
}

/** Everything that a page draws, in the order it is drawn, with what is inside its forms. */
export function objectsOf(page: PdfPage): PdfObject[] {
  const { pdfium } = page;
  const { scratch } = pdfium;
  const objects: PdfObject[] = [];

  function add(handle: number, matrix: Matrix, form?: PdfObject): void {
    const kind = KINDS[pdfium._FPDFPageObj_GetType(handle)];
    pdfium._FPDFPageObj_GetBounds(handle, scratch, scratch + 4, scratch + 8, scratch + 12);
    const box = boxResult(pdfium, matrix);
    const { fills, strokes } = paintsOf(pdfium, handle, kind);
    const fill = fills ? colourOf(pdfium, handle, "Fill") : undefined;
    const stroke = strokes ? colourOf(pdfium, handle, "Stroke") : undefined;
    const object: PdfObject = { handle, kind, order: objects.length, box, matrix, form, fill, stroke };
    objects.push(object);
    if (kind !== "form") return;
    const inner = ownMatrix(pdfium, object);
    const count = pdfium._FPDFFormObj_CountObjects(handle);
    for (let index = 0; index < count; index++) add(pdfium._FPDFFormObj_GetObject(handle, index), inner, object);
  }

  const matrix = pageMatrix(page);
  const count = pdfium._FPDFPage_CountObjects(page.handle);
  for (let index = 0; index < count; index++) add(pdfium._FPDFPage_GetObject(page.handle, index), matrix);
  return objects;
}

/** A point of a path, and how the pen gets there. */
export type Step = Point & { by: "line" | "curve" | "move" };

const STEPS = ["line", "curve", "move"] as const;

function stepOf(pdfium: Pdfium, segment: number, matrix: Matrix): Step {
  pdfium._FPDFPathSegment_GetPoint(segment, pdfium.scratch, pdfium.scratch + 4);
  const { x, y } = pointResult(pdfium, matrix);
  return { x, y, by: STEPS[pdfium._FPDFPathSegment_GetType(segment)] };
}

/** The separate figures of a path. One that is closed ends with the point where it began. */
export function figuresOf(pdfium: Pdfium, path: PdfObject): Step[][] {
  const matrix = ownMatrix(pdfium, path);
  const figures: Step[][] = [];
  const count = pdfium._FPDFPath_CountSegments(path.handle);
  for (let index = 0; index < count; index++) {
    const step = stepOf(pdfium, pdfium._FPDFPath_GetPathSegment(path.handle, index), matrix);
    if (step.by === "move" || index === 0) figures.push([step]);
    else figures[figures.length - 1].push(step);
  }
  return figures;
}

export function boxOfPoints(points: Point[]): Box {
  const box = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
  for (const { x, y } of points) {
    box.x0 = Math.min(box.x0, x);
    box.y0 = Math.min(box.y0, y);
    box.x1 = Math.max(box.x1, x);
    box.y1 = Math.max(box.y1, y);
  }
  return box;
}

export const WHITE: Colour = { red: 255, green: 255, blue: 255, alpha: 255 };

/** By how much, from 0 to 255, paint of one colour changes a ground of another. */
export const contrastOf = (paint: Colour, ground: Colour): number =>
  (paint.alpha / 255) *
  Math.max(Math.abs(paint.red - ground.red), Math.abs(paint.green - ground.green), Math.abs(paint.blue - ground.blue));

export function strokeWidthOf(pdfium: Pdfium, path: PdfObject): number {
  const { a, b, c, d } = ownMatrix(pdfium, path);
  pdfium._FPDFPageObj_GetStrokeWidth(path.handle, pdfium.scratch);
  return pdfium.HEAPF32[pdfium.scratch >> 2] * Math.sqrt(Math.abs(a * d - b * c));
}

/** The boxes around the paths that clip an object and the forms that hold it. */
export function clipsOf(pdfium: Pdfium, object: PdfObject): Box[] {
  const clips = object.form ? clipsOf(pdfium, object.form) : [];
  const clip = pdfium._FPDFPageObj_GetClipPath(object.handle);
  for (let path = pdfium._FPDFClipPath_CountPaths(clip) - 1; path >= 0; path--) {
    const steps = range(pdfium._FPDFClipPath_CountPathSegments(clip, path)).map((index) =>
      stepOf(pdfium, pdfium._FPDFClipPath_GetPathSegment(clip, path, index), object.matrix),
    );
    clips.push(boxOfPoints(steps));
  }
  return clips;
}

/** The mark that puts an object in a layer (optional content), if it has one. Objects of one stretch share it. */
export function layerOf(pdfium: Pdfium, { handle }: PdfObject): number | undefined {
  const { scratch } = pdfium;
  for (let index = pdfium._FPDFPageObj_CountMarks(handle) - 1; index >= 0; index--) {
    const mark = pdfium._FPDFPageObj_GetMark(handle, index);
    pdfium._FPDFPageObjMark_GetName(mark, scratch, 8, scratch + 8);
    if (pdfium.HEAP32[(scratch >> 2) + 2] === 6 && pdfium.UTF16ToString(scratch) === "OC") return mark;
  }
  return undefined;
}

/** The share of a page that pictures cover. */
export const pictureShare = (objects: PdfObject[], { width, height }: Size): number =>
  Math.min(1, sumBy(objects, ({ kind, box }) => (kind === "picture" ? areaOf(box) : 0)) / (width * height));

/** Letters are the only shapes that a page has by the dozen, with this many curves each. */
const [GLYPH_SEGMENTS, OUTLINED_SEGMENTS] = [12, 3000];

/** Whether a page seems to have letters drawn as shapes. */
export function hasOutlinedText(pdfium: Pdfium, objects: PdfObject[]): boolean {
  const shapes = objects
    .filter(({ kind, form }) => kind === "path" && !form)
    .map(({ handle }) => pdfium._FPDFPath_CountSegments(handle))
    .filter((segments) => segments > GLYPH_SEGMENTS);
  return shapes.length >= 50 && sum(shapes) > OUTLINED_SEGMENTS;
}

export const isPainted = ({ fill, stroke }: PdfObject): boolean => Boolean(fill?.alpha || stroke?.alpha);
