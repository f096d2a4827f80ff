import type { ReadSettings } from "@/lib/config/read-settings";
import { type Reading, turnWords } from "@/lib/documents/arrange-page";
import { scaleBox, turnedSize } from "@/lib/documents/geometry";
import type { OpenPage } from "@/lib/documents/open-document";
import { drawView } from "@/lib/documents/render-page";
import type { EngineOptions } from "./engine";
import { readWithPaddle } from "./paddle";
import { readWithTesseract } from "./tesseract";

const DPI = 200;
/** An image file is read at its own resolution, up to about this many pixels. */
const IMAGE_PIXELS = 6_000_000;

/** Reads a page from its picture. */
export async function recognizePage(
  page: OpenPage,
  { ocr, ...options }: EngineOptions & Pick<ReadSettings, "ocr">,
): Promise<Reading> {
  const most = Math.sqrt(IMAGE_PIXELS / (page.width * page.height));
  const scale = Math.min(page.ownScale ?? Infinity, options.zoom * Math.min(most, page.ownScale ?? DPI / 72));
  const raster = await drawView(page, { dpi: 72 * scale });
  const { words, turn } = await (ocr === "tesseract" ? readWithTesseract : readWithPaddle)(raster, options);
  const drawn = turnWords(words, turnedSize(raster, turn), -turn);
  const [x, y] = [page.width / raster.width, page.height / raster.height];
  return { words: drawn.map((word) => ({ ...word, ...scaleBox(word, x, y) })), turn, scanned: true };
}
