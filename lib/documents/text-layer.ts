import { groupBy, uniq } from "es-toolkit";
import { looksGarbled } from "./garbled-text";
import { boxAround, sharedArea } from "./geometry";
import { mended } from "./mend-letters";
import type { RawPage } from "./open-page";
import type { Word } from "./page";
import { type Fragment, fragmentsOf, type TextPage } from "./pdf-fragments";
import { pageMatrix } from "./pdf-matrix";
import type { PdfObject } from "./pdf-objects";
import { rulesOf, slantsOf } from "./pdf-rules";
import type { PdfPage } from "./pdfium";
import { splitWords } from "./split-words";
import { markStruck } from "./struck-words";
import { visibleText } from "./visible-text";
import { watermarksAmong } from "./watermarks";

/** Spells ligatures out, and leaves nothing that a database would refuse. */
const tidy = (text: string) =>
  text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .toWellFormed()
    .replaceAll("\u00ad", "-")
    .normalize("NFC");

function textOf(fragments: Fragment[]): string {
  let text = "";
  for (const fragment of fragments) text += fragment.text;
  return /[^ -~]/.test(text) ? tidy(text) : text;
}

function wordOf(fragments: Fragment[], pageTurn: number): Word {
  const { box, turn } = fragments[0];
  const { x0, y0, x1, y1 } = fragments.length === 1 ? box : boxAround(fragments.map(({ box }) => box));
  const word: Word = { text: textOf(fragments), x0, y0, x1, y1, confidence: 1 };
  if (turn !== pageTurn) word.turn = (turn - pageTurn + 360) % 360;
  return word;
}

function commonestTurn(fragments: Fragment[]): number {
  const counts = [0, 0, 0, 0];
  for (const { turn, text, oblique } of fragments) if (!oblique) counts[turn / 90] += text.length;
  return 90 * counts.indexOf(Math.max(...counts));
}

/** Has PDFium list a page's text as if the page were turned by `turn` degrees, and lacked the objects `without`. */
function withTextPage<T>(
  page: Omit<TextPage, "text">,
  turn: number,
  without: Set<PdfObject>,
  use: (page: TextPage) => T,
): T {
  const { pdfium, handle } = page;
  const rotation = pdfium._FPDFPage_GetRotation(handle);
  if (turn !== 0) pdfium._FPDFPage_SetRotation(handle, (rotation + turn / 90) % 4);
  for (const object of without) pdfium._FPDFPageObj_SetIsActive(object.handle, 0);
  const text = pdfium._FPDFText_LoadPage(handle);
  for (const object of without) pdfium._FPDFPageObj_SetIsActive(object.handle, 1);
  if (turn !== 0) pdfium._FPDFPage_SetRotation(handle, rotation);
  try {
    return use({ ...page, text });
  } finally {
    pdfium._FPDFText_ClosePage(text);
  }
}

type Seen = { fragments: Fragment[]; scanned: boolean };

function readSeen(page: Omit<TextPage, "text">, turn = 0, without = new Set<PdfObject>()): Seen {
  return withTextPage(page, turn, without, (loaded) => {
    const all = fragmentsOf(loaded);
    // PDFium orders and parts letters as if they were upright.
    const needed = turn === 0 && without.size === 0 ? commonestTurn(all) : turn;
    if (needed !== turn) return readSeen(page, needed);
    const { seen, hidden, scanned } = visibleText(loaded, all);
    // It also drops a letter that lies on the same letter, even if that one is hidden, as under a corrected amount.
    const isTypedOver = ({ object, box }: Fragment) =>
      seen.some((other) => other.object !== object && sharedArea(box, other.box) > 0);
    const beneath = new Set(without.size > 0 ? [] : hidden.filter(isTypedOver).map(({ object }) => object));
    if (beneath.size === 0) return { fragments: mended(loaded, seen), scanned };
    const rest = mended(
      loaded,
      seen.filter(({ object }) => beneath.has(object)),
    );
    return { fragments: [...readSeen(page, turn, beneath).fragments, ...rest], scanned };
  });
}

/** The words that a PDF page carries as text and that a person can see, with the lines that it draws. */
export function readTextLayer(page: PdfPage, objects: PdfObject[]): RawPage {
  const { pdfium } = page;
  const objectByHandle = new Map<number, PdfObject>();
  for (const object of objects) objectByHandle.set(object.handle, object);
  const { fragments, scanned } = readSeen({ ...page, matrix: pageMatrix(page), objects, objectByHandle });
  const rules = rulesOf(pdfium, objects);
  const all = splitWords(fragments, rules);
  const stamped = scanned ? new Set<Fragment[]>() : watermarksAmong(all);
  const body = stamped.size > 0 ? all.filter((word) => !stamped.has(word)) : all;
  const turn = commonestTurn(fragments);
  const words = body.map((word) => wordOf(word, turn));
  markStruck(words, [...rules, ...slantsOf(pdfium, objects)], turn);

  const byStamp = Object.values(groupBy([...stamped], (word) => word[0].object.order));
  const watermarks = uniq(byStamp.map((stamp) => stamp.map(textOf).join(" ")));
  const byFont = groupBy(words, (_, index) => pdfium._FPDFTextObj_GetFont(body[index][0].object.handle));
  const garbled = scanned ? [] : Object.values(byFont).filter(looksGarbled).flat();
  return { words, turn, scanned, rules, watermarks, garbled };
}
