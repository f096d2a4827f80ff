import { range } from "es-toolkit";
import type { ReadSettings } from "@/lib/config/read-settings";
import { turnWords } from "@/lib/documents/arrange-page";
import {
  middleX,
  middleY,
  type PageFrame,
  padded,
  type Size,
  scaleBox,
  sourceOf,
  toFractions,
  turnedSize,
} from "@/lib/documents/geometry";
import { linesOf } from "@/lib/documents/lines";
import { limitsOf, type OcrExtent } from "@/lib/documents/ocr-extent";
import type { OpenPage, RawPage } from "@/lib/documents/open-page";
import type { Box, Word } from "@/lib/documents/page";
import { greyOf, type Raster, rotated } from "@/lib/documents/raster";
import { drawView } from "@/lib/documents/render-page";
import { moveWords, straightened, toDrawnPoints } from "@/lib/documents/straighten-page";
import { DocTuneError } from "@/lib/errors";
import { findStraightening } from "./find-straightening";
import { findStrips, type Strip } from "./find-strips";
import { readWithPaddle } from "./paddle";
import { withStruckMarked } from "./struck-ink";
import { readWithTesseract } from "./tesseract";

const DPI = 200;
/** An image file is read at its own resolution, up to about this many pixels. */
const IMAGE_PIXELS = 6_000_000;

type Settings = Pick<ReadSettings, "ocr" | "zoom" | "language">;

const engineFor = ({ ocr }: Settings) => (ocr === "tesseract" ? readWithTesseract : readWithPaddle);

/** A scan that has this share of the usual resolution is not enlarged, which is slow. */
const NEARLY = 0.75;

/** Pixels to a point. */
function usualScale(page: OpenPage): number {
  const usual = Math.min(Math.sqrt(IMAGE_PIXELS / (page.width * page.height)), page.ownScale ?? DPI / 72);
  const own = page.scanScale?.() ?? usual;
  return own > NEARLY * usual ? Math.min(own, usual) : usual;
}

/** Tesseract reads a page as it lies where ONNX Runtime, which finds the lines to straighten it by, is not installed. */
const stripsIn = (raster: Raster, { ocr, zoom }: Settings, extent: OcrExtent): Promise<Strip[]> =>
  findStrips(raster, zoom, limitsOf(extent).depth).catch((error) => {
    if (ocr === "tesseract" && error instanceof DocTuneError) return [];
    throw error;
  });

async function readPicture(
  page: Size,
  raster: Raster,
  settings: Settings,
  wanted: { strips?: Strip[]; extent: OcrExtent },
): Promise<RawPage> {
  const { words, turn, unread } = await engineFor(settings)(raster, { ...settings, ...wanted, orient: true });
  const marked = withStruckMarked(greyOf(await rotated(raster, turn)), words);
  const drawn = turnWords(marked, turnedSize(raster, turn), -turn);
  const [x, y] = [page.width / raster.width, page.height / raster.height];
  return { words: drawn.map((word) => ({ ...word, ...scaleBox(word, x, y) })), turn, scanned: true, unread };
}

/** Whether all of a strip's middle lies on these words. Both are in pixels. */
function isCovered({ x, y, length, thickness, heading }: Strip, words: Box[]): boolean {
  const half = Math.max(1, (length - thickness) / 2);
  return range(0, Math.ceil((6 * half) / thickness) + 1).every((step) => {
    const along = Math.min(half, (step * thickness) / 3 - half);
    const [atX, atY] = [x + along * Math.cos(heading), y + along * Math.sin(heading)];
    const reach = thickness / 4;
    return words.some(({ x0, y0, x1, y1 }) => atX > x0 - reach && atX < x1 + reach && atY > y0 && atY < y1);
  });
}

/** What may be left out: the lines that `typed` words cover, and those beyond the `extent`. */
export type Scope = { typed?: Word[]; extent?: OcrExtent };

/** Reads a page from its picture, straightened if it needs to be. */
export async function recognizePage(
  page: OpenPage,
  settings: Settings,
  { typed = [], extent = 1 }: Scope = {},
): Promise<RawPage> {
  const dpi = 72 * Math.min(page.ownScale ?? Infinity, settings.zoom * usualScale(page));
  const raster = await drawView(page, { dpi });
  const strips = await stripsIn(raster, settings, extent);
  const straightening = findStraightening(strips, raster, raster.width / page.width);
  if (!straightening) {
    const known = typed.map((word) => scaleBox(word, raster.width / page.width, raster.height / page.height));
    const unknown = strips.filter((strip) => !isCovered(strip, known));
    return readPicture(page, raster, settings, { strips: unknown, extent });
  }
  const flat = straightened(page, straightening);
  const reading = await readPicture(flat, await drawView(flat, { dpi }), settings, { extent });
  return { ...reading, words: moveWords(reading.words, toDrawnPoints(page, straightening)), straightening };
}

/** A closer look at a part of an upright page. `rotate` is a further quarter turn clockwise, in degrees. */
type Look = { box: Box; zoom: number; rotate: number };

/** In points: enough that no letter touches the edge. */
const MARGIN = 3;

/** Reads a part of a page again, on its own. Gives its lines, with boxes on the upright page. */
export async function recognizePart(
  open: OpenPage,
  page: PageFrame,
  { box, zoom, rotate }: Look,
  settings: Settings,
): Promise<Word[][]> {
  const shown = toFractions(padded(box, MARGIN / page.width, MARGIN / page.height), { width: 1, height: 1 });
  const scale = zoom * usualScale(open);
  const raster = await drawView(straightened(open, page.straightening), {
    dpi: 72 * scale,
    region: sourceOf({ ...page, straightening: undefined }, [shown]).box,
    rotate: page.turn + rotate,
  });
  const { words } = await engineFor(settings)(raster, { ...settings, zoom: 1, orient: false });
  const sheet = turnedSize(raster, rotate);
  const [left, top] = [
    middleX(shown) * page.width * scale - sheet.width / 2,
    middleY(shown) * page.height * scale - sheet.height / 2,
  ];
  const size = { width: page.width * scale, height: page.height * scale };
  return linesOf(withStruckMarked(greyOf(raster), words)).map((line) =>
    turnWords(line, raster, -rotate).map((word) => ({
      ...word,
      ...toFractions({ x0: word.x0 + left, y0: word.y0 + top, x1: word.x1 + left, y1: word.y1 + top }, size),
    })),
  );
}
