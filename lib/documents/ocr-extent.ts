// How much of a page OCR reads, where it need not read all of it.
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

/** A page with its headings alone. It comes out much the same whether OCR has read just those or the page is typed. */
export function headingsOf(page: Page): Page {
  const top = { ...page, rules: [], lines: page.lines.filter(([first]) => first.y1 < HEADINGS.depth) };
  const lines = phrasesOn(top).map((line) =>
    line.filter((phrase) => lineText(phrase).length <= MOST_CHARACTERS).flat(),
  );
  return { ...page, lines: lines.filter((line) => line.length > 0) };
}
