import { heightOf, type Size, widthOf } from "./geometry";
import type { Box } from "./page";
import type { PdfPage } from "./pdfium";
import type { Raster } from "./raster";

const BITMAP_BGR = 2;
const WITH_ANNOTATIONS_AS_RGB = 0x11;

/** The size in pixels of a picture of a region, and where the whole sheet lies from its top left corner. */
export function viewOf(page: Size, scale: number, region: Box) {
  const [across, down] = [page.width * scale, page.height * scale];
  const [left, top, width, height] = [-region.x0 * across, -region.y0 * down, across, down].map(Math.round);
  return {
    width: Math.max(1, Math.round(widthOf(region) * across)),
    height: Math.max(1, Math.round(heightOf(region) * down)),
    sheet: { left, top, width, height },
  };
}

/** Draws a region, in fractions of the page, at `scale` pixels to a point. */
export function drawPdfPage({ pdfium, handle, ...size }: PdfPage, scale: number, region: Box): Raster {
  const { width, height, sheet } = viewOf(size, scale, region);
  const bytes = width * height * 3;
  const pixels = pdfium.wasmExports.malloc(bytes);
  pdfium.HEAPU8.fill(255, pixels, pixels + bytes);
  const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, BITMAP_BGR, pixels, width * 3);
  const place = [sheet.left, sheet.top, sheet.width, sheet.height];
  pdfium._FPDF_RenderPageBitmap(bitmap, handle, ...place, 0, WITH_ANNOTATIONS_AS_RGB);
  const data = pdfium.HEAPU8.slice(pixels, pixels + bytes);
  pdfium._FPDFBitmap_Destroy(bitmap);
  pdfium.wasmExports.free(pixels);
  return { data, width, height };
}
