import { heightOf, widthOf } from "./geometry";
import type { Box } from "./page";
import { boxResult, type Matrix, matrixResult, stoodUpright } from "./pdf-matrix";
import type { PdfObject } from "./pdf-objects";
import type { PdfPage } from "./pdfium";

/** Letters of one text object that touch: most often a word. There are far fewer of these than of letters. */
export type Fragment = {
  text: string;
  /** Where it begins and ends in PDFium's text of the page. */
  from: number;
  to: number;
  object: PdfObject;
  /** As wide as its advance and as high as its font, in points on the page as drawn. */
  box: Box;
  /** The quarter turn clockwise, in degrees, that stands it upright. */
  turn: number;
  /** `box` after that turn, so that text always runs along x. */
  level: Box;
  /** Whether it is still aslant after that turn. */
  oblique: boolean;
  /** What comes before it: a space that the PDF has, or a break that PDFium guessed from the positions. */
  after: "space" | "guess" | "nothing";
};

/** A fragment of a single letter. */
export type Letter = Fragment;

/** A page whose text PDFium has loaded as `text`, with all that it draws. */
export type TextPage = PdfPage & {
  text: number;
  matrix: Matrix;
  objects: PdfObject[];
  objectByHandle: Map<number, PdfObject>;
};

/** In line heights. Letters that are nearer than this touch. */
export const TOUCHING = 0.08;

/** PDFium's code for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** In degrees. A scan's text layer follows a skew of less. */
const OBLIQUE = 10;

const isBlank = (code: number) =>
  code <= 32 ||
  (code >= 127 && code <= 160) ||
  (code >= 0x2000 && code <= 0x200b) ||
  code === 0x3000 ||
  (code >= 0xfffe && code <= 0xffff) ||
  code > 0x10ffff;

/** Adds a letter's box to a fragment if it touches its end. */
function extend({ box, turn, level }: Fragment, letter: Box): boolean {
  const next = stoodUpright(letter, turn);
  const gap = (next.x0 - level.x1) / heightOf(next);
  if (!(gap <= TOUCHING && gap > -TOUCHING - 0.3 * (widthOf(next) / heightOf(next)))) return false;
  grow(box, letter);
  if (turn !== 0) grow(level, next);
  return true;
}

function grow(box: Box, by: Box): void {
  if (by.x0 < box.x0) box.x0 = by.x0;
  if (by.y0 < box.y0) box.y0 = by.y0;
  if (by.x1 > box.x1) box.x1 = by.x1;
  if (by.y1 > box.y1) box.y1 = by.y1;
}

function read(page: TextPage, start: Pick<Fragment, "from" | "to" | "after">, joinsLetters: boolean): Fragment[] {
  const { pdfium, text, matrix, width, height } = page;
  const fragments: Fragment[] = [];
  let { after } = start;
  let object: PdfObject | undefined;
  let open: Fragment | undefined;
  let [turn, oblique] = [0, false];

  for (let index = start.from; index < start.to; index++) {
    const code = pdfium._FPDFText_GetUnicode(text, index);
    const endsLine = code === LINE_END_HYPHEN;
    if (isBlank(code) && !endsLine) {
      if (code !== 0 && after !== "space") after = pdfium._FPDFText_IsGenerated(text, index) === 1 ? "guess" : "space";
      continue;
    }
    const handle = pdfium._FPDFText_GetTextObject(text, index);
    if (handle !== object?.handle) {
      object = page.objectByHandle.get(handle) ?? object;
      open = undefined;
      pdfium._FPDFText_GetMatrix(text, index, pdfium.scratch);
      const { a, b } = matrixResult(pdfium, matrix);
      const degrees = (-Math.atan2(b, a) * 180) / Math.PI;
      const quarters = Math.round(degrees / 90);
      turn = 90 * (quarters & 3);
      oblique = Math.abs(degrees - 90 * quarters) > OBLIQUE;
    }
    pdfium._FPDFText_GetLooseCharBox(text, index, pdfium.scratch);
    const box = boxResult(pdfium, matrix);
    if (!object || !(box.x1 > 0 && box.y1 > 0 && box.x0 < width && box.y0 < height)) continue;
    const letter = endsLine ? "-" : String.fromCodePoint(code);
    if (joinsLetters && open && after === "nothing" && extend(open, box)) {
      open.text += letter;
      open.to = index + 1;
    } else {
      const level = stoodUpright(box, turn);
      open = { text: letter, from: index, to: index + 1, object, box, turn, level, oblique, after };
      fragments.push(open);
    }
    after = endsLine ? "space" : "nothing";
  }
  return fragments;
}

/** A page's text in PDFium's order, without what lies off the page. */
export const fragmentsOf = (page: TextPage): Fragment[] =>
  read(page, { from: 0, to: page.pdfium._FPDFText_CountChars(page.text), after: "space" }, true);

export const lettersOf = (page: TextPage, fragment: Fragment): Letter[] =>
  fragment.text.length === 1 ? [fragment] : read(page, fragment, false);

/** Parts fragments, in order, wherever `continues` does not hold between two. */
export function stretchesOf(
  fragments: Fragment[],
  continues: (last: Fragment, next: Fragment) => boolean,
): Fragment[][] {
  const stretches: Fragment[][] = [];
  fragments.forEach((fragment, index) => {
    if (index > 0 && continues(fragments[index - 1], fragment)) stretches[stretches.length - 1].push(fragment);
    else stretches.push([fragment]);
  });
  return stretches;
}
