import type { Reading } from "./arrange-page";
import type { Size } from "./geometry";
import type { Word } from "./page";
import { pageMatrix } from "./pdf-matrix";
import type { Pdfium } from "./pdfium";

/** PDFium's code for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const HYPHEN = "-".charCodeAt(0);
const INVISIBLE_TEXT = 3;
/** A gap wider than this share of the type's height ends a word. */
const WORD_GAP = 0.2;

const isBlank = (code: number) =>
  code <= 32 ||
  (code >= 127 && code <= 160) ||
  (code >= 0x2000 && code <= 0x200b) ||
  code === 0x3000 ||
  (code >= 0xfffe && code <= 0xffff);

const continuesWord = (code: number) => /[\p{Ll}’'.,]/u.test(String.fromCodePoint(code));

/** Spells ligatures out, and leaves nothing that a database would refuse. */
const tidy = (text: string) =>
  text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .toWellFormed()
    .replaceAll("\u00ad", "-")
    .normalize("NFC");

/** The words that a PDF page carries as text. */
export function readTextLayer(pdfium: Pdfium, page: number, size: Size): Reading {
  const { a, b, c, d, e, f } = pageMatrix(pdfium, page, size);
  const { scratch } = pdfium;
  const at = scratch >> 2;
  const text = pdfium._FPDFText_LoadPage(page);
  const count = pdfium._FPDFText_CountChars(text);
  const words: Word[] = [];
  const unusual = new Set<Word>();
  const lettersByQuarter = [0, 0, 0, 0];
  let word: Word | undefined;
  let quarter = 0;
  let invisible = 0;
  const objectAt = (index: number) => pdfium._FPDFText_GetTextObject(text, index);
  /** As when the text of one cell runs into the next. Some PDFs write every letter on its own, which does not count. */
  const startsOwnText = (index: number) =>
    objectAt(index) !== objectAt(index - 1) && objectAt(index - 1) === objectAt(index - 3);

  for (let index = 0; index < count; index++) {
    let code = pdfium._FPDFText_GetUnicode(text, index);
    const endsLine = code === LINE_END_HYPHEN;
    if (endsLine) code = HYPHEN;
    if (isBlank(code) || code > 0x10ffff) {
      if (code !== 0) word = undefined;
      continue;
    }
    pdfium._FPDFText_GetLooseCharBox(text, index, scratch);
    let heap = pdfium.HEAPF32;
    const fromX = a * heap[at] + c * heap[at + 1] + e;
    const fromY = b * heap[at] + d * heap[at + 1] + f;
    const toX = a * heap[at + 2] + c * heap[at + 3] + e;
    const toY = b * heap[at + 2] + d * heap[at + 3] + f;
    const x0 = Math.min(fromX, toX);
    const x1 = Math.max(fromX, toX);
    const y0 = Math.min(fromY, toY);
    const y1 = Math.max(fromY, toY);
    if (!(x1 >= 0 && y1 >= 0 && x0 <= size.width && y0 <= size.height)) continue;

    if (word) {
      const gapX = Math.max(x0 - word.x1, word.x0 - x1);
      const gapY = Math.max(y0 - word.y1, word.y0 - y1);
      const isLevel = quarter % 2 === 0;
      const height = isLevel ? y1 - y0 : x1 - x0;
      const gap = (isLevel ? gapX : gapY) / height;
      if (gap > WORD_GAP || (isLevel ? gapY : gapX) > 0) word = undefined;
      else if ((gap > WORD_GAP / 4 || gap < -WORD_GAP) && !continuesWord(code) && startsOwnText(index))
        word = undefined;
    }
    if (word) {
      word.text += String.fromCodePoint(code);
      if (x0 < word.x0) word.x0 = x0;
      if (y0 < word.y0) word.y0 = y0;
      if (x1 > word.x1) word.x1 = x1;
      if (y1 > word.y1) word.y1 = y1;
    } else {
      word = { text: String.fromCodePoint(code), x0, y0, x1, y1, confidence: 1 };
      words.push(word);
      pdfium._FPDFText_GetMatrix(text, index, scratch);
      heap = pdfium.HEAPF32;
      const heading = Math.atan2(b * heap[at] + d * heap[at + 1], a * heap[at] + c * heap[at + 1]);
      quarter = Math.round(-heading / (Math.PI / 2)) & 3;
      if (pdfium._FPDFTextObj_GetTextRenderMode(objectAt(index)) === INVISIBLE_TEXT) invisible++;
    }
    lettersByQuarter[quarter]++;
    if (code > 126) unusual.add(word);
    if (endsLine) word = undefined;
  }
  pdfium._FPDFText_ClosePage(text);
  for (const each of unusual) each.text = tidy(each.text);
  const turn = 90 * lettersByQuarter.indexOf(Math.max(...lettersByQuarter));
  return { words, turn, scanned: invisible > words.length / 2 };
}
