import { once } from "es-toolkit";
import { decodeBilevel } from "./bilevel-scan";
import { scaleBox } from "./geometry";
import { openJpeg } from "./jpeg-scan";
import type { OpenPage } from "./open-page";
import { drawPdfPage, viewOf } from "./pdf-drawing";
import { bytesFrom, type PdfPage } from "./pdfium";
import type { IsUnaltered } from "./picture-keys";
import type { DrawPicture, SolePicture } from "./sole-picture";

/** A letter page at 600 dpi has fewer. */
const MOST_PIXELS = 40e6;
/** PDFium's numbers for the colour spaces of greys, and of red, green and blue. A stencil has none. */
const PLAIN_COLOURS = [1, 2, 4, 5, 7];

async function decode(page: PdfPage, picture: number, isUnaltered: IsUnaltered): Promise<DrawPicture | undefined> {
  const { pdfium, handle } = page;
  const stored = bytesFrom(pdfium, (...buffer) => pdfium._FPDFImageObj_GetImageDataRaw(picture, ...buffer));
  if (!isUnaltered(stored)) return undefined;
  if (!pdfium._FPDFImageObj_GetImageMetadata(picture, handle, pdfium.scratch)) return undefined;
  const [width, height, , , bits, colourSpace] = pdfium.HEAP32.subarray(pdfium.scratch >> 2);
  if (!PLAIN_COLOURS.includes(colourSpace) || width * height > MOST_PIXELS) return undefined;
  if (bits === 1) return decodeBilevel(pdfium, picture);
  return openJpeg(stored, { width, height }).catch(() => undefined);
}

/** Gives a function that draws a page. A plain scan is decoded once, and scaled in a fraction of PDFium's time. */
export function pageDrawer(
  page: PdfPage,
  solePicture: () => SolePicture | undefined,
  isUnaltered: IsUnaltered,
): OpenPage["draw"] {
  const decoded = once(async () => {
    const picture = solePicture();
    const draw = picture && (await decode(page, picture.handle, isUnaltered));
    return picture && draw && { ...picture, draw };
  });
  return async (scale, region) => {
    const scan = await decoded();
    if (!scan) return drawPdfPage(page, scale, region);
    const { sheet, ...size } = viewOf(page, scale, region);
    const placed = scaleBox(scan.box, sheet.width / page.width, sheet.height / page.height);
    const [x0, x1] = [placed.x0, placed.x1].map((x) => sheet.left + Math.round(x));
    const [y0, y1] = [placed.y0, placed.y1].map((y) => sheet.top + Math.round(y));
    // PDFium makes what it can of a damaged JPEG.
    const quick = await scan.draw(size, { ...scan, box: { x0, y0, x1, y1 } }).catch(() => undefined);
    return quick ?? drawPdfPage(page, scale, region);
  };
}
