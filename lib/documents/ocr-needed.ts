import type { ReadSettings } from "@/lib/config/read-settings";
import { UNMAPPED } from "./garbled-text";
import type { OpenPage, RawPage } from "./open-page";
import { hasPastedScan } from "./pasted-scans";
import type { Grey } from "./raster";
import { drawScan, missesTheInk } from "./scan-ink";

/** A scan with a stamp or a page number typed over it has a text layer, but not of what it shows. */
const FEW_WORDS = 20;
/** So has a scanned form that was filled in on screen. */
const TYPED_WORDS = 100;

/** What weak OCR makes of rules and specks, and of words that it cannot read. */
const GARBLED =
  /[|~^{}\\«»¬]|[_—=]{2}.*\p{L}|\p{L}.*[_—=]{2}|^[‘[]\p{L}+$|\p{L}[[\]!;]\p{L}|\p{Ll}\p{Lu}+\p{Ll}*\p{Lu}|\p{Ll}\d\p{Ll}|^[^\p{L}\p{N}]{2,}\p{L}?$/u;

const shareOf = ({ words }: RawPage, pattern: RegExp) =>
  words.filter(({ text }) => text.length < 60 && pattern.test(text)).length / words.length;

/**
 * How much of a page is to be read from its picture: `all` of it, the `rest` that its text layer leaves out, or `none`.
 * `again` is all of it too, on a scan whose text layer is of what it shows, but poor.
 */
export async function ocrNeeded(
  page: OpenPage,
  layer: RawPage,
  { ocr, reread }: ReadSettings,
  scan: () => Promise<Grey> = () => drawScan(page),
): Promise<"all" | "again" | "rest" | "none"> {
  if (ocr === "none") return "none";
  if (reread === "all" || layer.words.length === 0) return "all";
  if (layer.words.length < FEW_WORDS && page.pictureShare() > 0.3) return layer.scanned ? "all" : "rest";
  if (reread === "none") return "none";
  if (shareOf(layer, UNMAPPED) > 0.3) return "all";
  if (layer.scanned) {
    if (reread === "scans" || missesTheInk(layer, page, await scan())) return "all";
    return shareOf(layer, GARBLED) > 0.02 ? "again" : "none";
  }
  const isTypedOverScan = layer.words.length < TYPED_WORDS && page.pictureShare() > 0.7;
  const hasPictures = reread !== "poor" && page.pictureShare() > 0.08;
  const hasGaps = isTypedOverScan || hasPictures || layer.garbled?.length || page.hasOutlinedText();
  return hasGaps || (await hasPastedScan(page, layer.words)) ? "rest" : "none";
}
