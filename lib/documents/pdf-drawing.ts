import { heightOf, widthOf } from "./geometry";
import type { Box } from "./page";
import type { PdfPage } from "./pdfium";
import type { Raster } from "./raster";

const BITMAP_BGR = 2;
const WITH_ANNOTATIONS_AS_RGB = 0x11;

/** Draws a region, in fractions of the page, at `scale` pixels to a point. */
export function drawPdfPage({ pdfium, handle, ...size }: PdfPage, scale: number, region: Box): Raster {
  const [fullWidth, fullHeight] = [size.width * scale, size.height * scale];
  const width = Math.max(1, Math.round(widthOf(region) * fullWidth));
  const height = Math.max(1, Math.round(heightOf(region) * fullHeight));
  const bytes = width * height * 3;
  const pixels = pdfium.wasmExports.malloc(bytes);
  pdfium.HEAPU8.fill(255, pixels, pixels + bytes);
  const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, BITMAP_BGR, pixels, width * 3);
  const place = [-region.x0 * fullWidth, -region.y0 * fullHeight, fullWidth, fullHeight].map(Math.round);
  pdfium._FPDF_RenderPageBitmap(bitmap, handle, ...place, 0, WITH_ANNOTATIONS_AS_RGB);
  const data = pdfium.HEAPU8.slice(pixels, pixels + bytes);
  pdfium._FPDFBitmap_Destroy(bitmap);
  pdfium.wasmExports.free(pixels);
  return { data, width, height };
}
