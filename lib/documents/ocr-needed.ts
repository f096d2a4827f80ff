import type { ReadSettings } from "@/lib/config/read-settings";
import { UNMAPPED } from "./garbled-text";
import { WHOLE_PAGE } from "./geometry";
import type { OpenPage, RawPage } from "./open-page";
import { hasPastedScan } from "./pasted-scans";
import { greyOf, inkOf } from "./raster";

/** A scan with a stamp or a page number typed over it has a text layer, but not of what it shows. */
const FEW_WORDS = 20;
/** So has a scanned form that was filled in on screen. */
const TYPED_WORDS = 100;

/** What weak OCR makes of rules and specks, and of words that it cannot read. */
const GARBLED =
  /[|~^{}\\«»¬]|[_—=]{2}.*\p{L}|\p{L}.*[_—=]{2}|^[‘[]\p{L}+$|\p{L}[[\]!;]\p{L}|\p{Ll}\p{Lu}+\p{Ll}*\p{Lu}|\p{Ll}\d\p{Ll}|^[^\p{L}\p{N}]{2,}\p{L}?$/u;

const shareOf = ({ words }: RawPage, pattern: RegExp) =>
  words.filter(({ text }) => text.length < 60 && pattern.test(text)).length / words.length;

/** Words cover more than this even of a page full of rules. Text that merely lies over a page covers half as much. */
const LEAST_INK_COVERED = 0.3;

/** Hidden text need not be of what the page shows: archives hide their own notes there, and so can anyone. */
async function missesTheInk(page: OpenPage, { words }: RawPage): Promise<boolean> {
  const grey = greyOf(await page.draw(1, WHOLE_PAGE));
  const ink = inkOf(grey);
  const inkLeft = () => ink.reduce((total, pixel) => total + pixel, 0);
  const all = inkLeft();
  for (const { x0, y0, x1, y1 } of words) {
    const [left, right] = [Math.max(0, x0), Math.min(grey.width, Math.ceil(x1))];
    for (let y = Math.max(0, Math.floor(y0)); y < y1; y++) ink.fill(0, y * grey.width + left, y * grey.width + right);
  }
  return all - inkLeft() < LEAST_INK_COVERED * all;
}

/** How much of a page is to be read from its picture: all of it, only what its text layer leaves out, or nothing. */
export async function ocrNeeded(
  page: OpenPage,
  layer: RawPage,
  { ocr, reread }: ReadSettings,
): Promise<"all" | "rest" | "none"> {
  if (ocr === "none") return "none";
  if (reread === "all" || layer.words.length === 0) return "all";
  if (layer.words.length < FEW_WORDS && page.pictureShare() > 0.3) return layer.scanned ? "all" : "rest";
  if (reread === "none") return "none";
  if (shareOf(layer, UNMAPPED) > 0.3) return "all";
  if (layer.scanned) {
    const isPoor = reread === "scans" || shareOf(layer, GARBLED) > 0.02 || (await missesTheInk(page, layer));
    return isPoor ? "all" : "none";
  }
  const isTypedOverScan = layer.words.length < TYPED_WORDS && page.pictureShare() > 0.7;
  const hasPictures = reread !== "poor" && page.pictureShare() > 0.08;
  const hasGaps = isTypedOverScan || hasPictures || layer.garbled?.length || page.hasOutlinedText();
  return hasGaps || (await hasPastedScan(page, layer.words)) ? "rest" : "none";
}
