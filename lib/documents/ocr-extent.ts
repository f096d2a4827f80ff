// How much of a page OCR reads, where it need not read all of it.
import { skewOf } from "./lines";
import type { RawPage } from "./open-page";
import type { Page } from "./page";
import { lineText } from "./page-text";
import { phrasesOn } from "./phrases";

/** A share of the upright page from the top down, or else its `headings`: the short lines near its top. */
export type OcrExtent = number | "headings";

/** By the number of a page. Any other page is not read at all. */
export type OcrExtents = Record<number, OcrExtent>;

/** `longest` is the length of a line, in multiples of its thickness. */
export type Limits = { depth: number; longest: number };

const HEADINGS: Limits = { depth: 1 / 3, longest: 28 };
/** Nearly every line with this many characters is within that length. */
const MOST_CHARACTERS = 60;

export const limitsOf = (extent: OcrExtent): Limits =>
  extent === "headings" ? HEADINGS : { depth: extent, longest: Infinity };

/** In degrees. At more, one end of a line can lie well above a depth that its middle lies below. */
const MOST_SKEW = 1;

const liesSquare = ({ turn, straightening, words }: RawPage) =>
  turn === 0 && !straightening && Math.abs(skewOf(words)) <= MOST_SKEW;

/**
 * Whether OCR's reading of the top of a page can stand in for the text layer there. A value's box, which tells whether
 * OCR has read it, is on the page as it is drawn, so that must be the way up in which it was read.
 */
export const canReplaceTop = (layer: RawPage, top: RawPage): boolean =>
  top.words.length > 0 && !top.unread && liesSquare(layer) && liesSquare(top);

/** A page with its headings alone. It comes out much the same whether OCR has read just those or the page is typed. */
export function headingsOf(page: Page): Page {
  const top = { ...page, rules: [], lines: page.lines.filter(([first]) => first.y1 < HEADINGS.depth) };
  const lines = phrasesOn(top).map((line) =>
    line.filter((phrase) => lineText(phrase).length <= MOST_CHARACTERS).flat(),
  );
  return { ...page, lines: lines.filter((line) => line.length > 0) };
}
