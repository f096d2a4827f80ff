import { uniq } from "es-toolkit";
import {
  areaOf,
  boxAround,
  heightOf,
  overlapX,
  overlapY,
  padded,
  type Size,
  sharedArea,
  toFractions,
  widthOf,
} from "./geometry";
import type { Box } from "./page";
import { drawPdfPage } from "./pdf-drawing";
import type { Fragment, Letter, TextPage } from "./pdf-fragments";
import { boxResult } from "./pdf-matrix";
import type { PdfObject } from "./pdf-objects";
import type { Raster } from "./raster";

/** Pixels to a point, unless that would make more than this many. */
const [SCALE, MOST_PIXELS] = [2, 4e6];
/** Of 255. A smaller change of colour is not noticed. */
const FAINTEST = 10;

/** Draws the part of a page around some boxes with only chosen text, to see what that text adds. */
function proofsAround(page: TextPage, boxes: Box[]) {
  const around = padded(boxAround(boxes), 2, 2);
  const texts = page.objects.filter(
    ({ kind, box }) => kind === "text" && overlapX(box, around) > -2 && overlapY(box, around) > -2,
  );
  const region = toFractions(around, page);
  const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (areaOf(region) * page.width * page.height)));
  const [left, top] = [region.x0 * page.width, region.y0 * page.height];
  return {
    drawWith(shown: Set<PdfObject>): Raster {
      const others = texts.filter((object) => !shown.has(object));
      for (const { handle } of others) page.pdfium._FPDFPageObj_SetIsActive(handle, 0);
      const proof = drawPdfPage(page, scale, region);
      for (const { handle } of others) page.pdfium._FPDFPageObj_SetIsActive(handle, 1);
      return proof;
    },
    /** The whole pixels of a proof that a box touches. */
    pixelsOf: (box: Box, { width, height }: Size): Box => ({
      x0: Math.max(0, Math.floor((box.x0 - left) * scale)),
      y0: Math.max(0, Math.floor((box.y0 - top) * scale)),
      x1: Math.min(width, Math.ceil((box.x1 - left) * scale)),
      y1: Math.min(height, Math.ceil((box.y1 - top) * scale)),
    }),
  };
}

const differ = (a: Uint8Array, at: number, b: Uint8Array, other: number) =>
  Math.abs(a[at] - b[other]) >= FAINTEST ||
  Math.abs(a[at + 1] - b[other + 1]) >= FAINTEST ||
  Math.abs(a[at + 2] - b[other + 2]) >= FAINTEST;

/** Whether more than this share of some pixels pass a test, which is given where each begins in a proof's data. */
function holdsForMore(share: number, pixels: Box, { width }: Size, test: (at: number) => boolean): boolean {
  const enough = share * areaOf(pixels);
  let count = 0;
  for (let y = pixels.y0; y < pixels.y1; y++) {
    for (let x = pixels.x0; x < pixels.x1; x++) if (test(3 * (y * width + x)) && ++count > enough) return true;
  }
  return false;
}

/** The boxes in which the page, apart from its text, is all of one colour. */
export function blankAmong(page: TextPage, boxes: Box[]): Set<Box> {
  if (boxes.length === 0) return new Set();
  const { drawWith, pixelsOf } = proofsAround(page, boxes);
  const bare = drawWith(new Set());
  function isBlank(pixels: Box): boolean {
    const first = 3 * (pixels.y0 * bare.width + pixels.x0);
    return !holdsForMore(0, pixels, bare, (at) => differ(bare.data, at, bare.data, first));
  }
  return new Set(boxes.filter((box) => isBlank(pixelsOf(box, bare))));
}

const MOST_PROOFS = 4;

/** Text that lies over other text goes on a proof of its own, or its ink would be credited to both. */
function apartFromEachOther(objects: PdfObject[]): PdfObject[][] {
  const clash = (a: PdfObject, b: PdfObject) =>
    sharedArea(a.box, b.box) > 0.25 * Math.min(areaOf(a.box), areaOf(b.box));
  const sets: PdfObject[][] = [];
  for (const object of objects) {
    const free = sets.find((set, index) => index === MOST_PROOFS - 1 || !set.some((other) => clash(object, other)));
    if (free) free.push(object);
    else sets.push([object]);
  }
  return sets;
}

/** Without its font, PDFium can draw only Latin letters. */
export const canBeDrawn = ({ pdfium }: TextPage, { text, object }: Fragment): boolean =>
  text < "\u0250" || pdfium._FPDFFont_GetIsEmbedded(pdfium._FPDFTextObj_GetFont(object.handle)) === 1;

/** Even a thin letter inks more of its box than this. The edge of a neighbour inks less. */
const LEAST_INKED = 0.08;

/** The letters whose drawing changes nothing on the page, even with the repeats of their text. */
export function unseenAmong(
  page: TextPage,
  letters: Letter[],
  repeatsOf: (object: PdfObject) => PdfObject[],
): Letter[] {
  if (letters.length === 0) return [];
  const { pdfium, text, matrix } = page;
  const { scratch } = pdfium;
  const glyphOf = ({ from, box }: Letter) => {
    pdfium._FPDFText_GetCharBox(text, from, scratch, scratch + 16, scratch + 8, scratch + 24);
    // This call alone writes doubles.
    pdfium.HEAPF32.set([...new Float64Array(pdfium.HEAPF32.buffer, scratch, 4)], scratch >> 2);
    const glyph = boxResult(pdfium, matrix);
    return Math.min(widthOf(glyph), heightOf(glyph)) > 0.05 ? glyph : box;
  };
  const { drawWith, pixelsOf } = proofsAround(
    page,
    letters.map(({ box }) => box),
  );
  const bare = drawWith(new Set());
  return apartFromEachOther(uniq(letters.map(({ object }) => object))).flatMap((objects) => {
    const shown = new Set([...objects, ...objects.flatMap(repeatsOf)]);
    const proof = drawWith(shown);
    return letters.filter((letter) => {
      if (!shown.has(letter.object)) return false;
      const pixels = pixelsOf(glyphOf(letter), proof);
      return !holdsForMore(LEAST_INKED, pixels, proof, (at) => differ(proof.data, at, bare.data, at));
    });
  });
}
