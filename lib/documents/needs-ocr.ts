import type { ReadSettings } from "@/lib/config/read-settings";
import type { Reading } from "./arrange-page";
import type { OpenPage } from "./open-document";

/** A scan with a stamp or a page number typed over it has a text layer, but not of what it shows. */
const FEW_WORDS = 20;

/** What a font with no map to Unicode gives. */
const UNMAPPED = /[\p{Co}\p{Cc}\ufffd]/u;
/** What weak OCR makes of rules and specks, and of words that it cannot read. */
const GARBLED =
  /[|~^{}\\«»¬]|[_—=]{2}.*\p{L}|\p{L}.*[_—=]{2}|^[‘[]\p{L}+$|\p{L}[[\]!;]\p{L}|\p{Ll}\p{Lu}+\p{Ll}*\p{Lu}|\p{Ll}\d\p{Ll}|^[^\p{L}\p{N}]{2,}\p{L}?$/u;

const shareOf = ({ words }: Reading, pattern: RegExp) =>
  words.filter(({ text }) => text.length < 60 && pattern.test(text)).length / words.length;

/** Whether a page is to be read from its picture rather than from its text layer. */
export function needsOcr(page: OpenPage, layer: Reading, { ocr, reread }: ReadSettings): boolean {
  if (ocr === "none") return false;
  if (reread === "all" || layer.words.length === 0) return true;
  if (layer.words.length < FEW_WORDS && page.pictureShare() > 0.3) return true;
  if (reread === "none") return false;
  if (shareOf(layer, UNMAPPED) > 0.3) return true;
  return layer.scanned && (reread === "scans" || shareOf(layer, GARBLED) > 0.02);
}
