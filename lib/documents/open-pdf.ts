import { once, sum, sumBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { areaOf, heightOf, type Size, widthOf } from "./geometry";
import type { OpenDocument, OpenPage } from "./open-document";
import type { Box } from "./page";
import { objectsOf, type PdfObject } from "./pdf-objects";
import { rulesOf } from "./pdf-rules";
import { loadPdfium, type Pdfium } from "./pdfium";
import type { Raster } from "./raster";
import { markStruck } from "./struck-words";
import { readTextLayer } from "./text-layer";

const REFUSALS: Record<number, string> = {
  4: "This PDF is locked with a password. Save a copy without the password and use that.",
  5: "This PDF is protected in a way that cannot be opened here. Save an unprotected copy and use that.",
};
const DAMAGED = "This PDF is damaged or cut short. Download or export it again.";

const NO_FORM = 0;
const FLATTENED = 1;
const BITMAP_BGR = 2;
const WITH_ANNOTATIONS_AS_RGB = 0x11;

function draw(pdfium: Pdfium, page: number, size: Size, scale: number, region: Box): Raster {
  const [fullWidth, fullHeight] = [size.width * scale, size.height * scale];
  const width = Math.max(1, Math.round(widthOf(region) * fullWidth));
  const height = Math.max(1, Math.round(heightOf(region) * fullHeight));
  const bytes = width * height * 3;
  const pixels = pdfium.wasmExports.malloc(bytes);
  pdfium.HEAPU8.fill(255, pixels, pixels + bytes);
  const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, BITMAP_BGR, pixels, width * 3);
  const place = [-region.x0 * fullWidth, -region.y0 * fullHeight, fullWidth, fullHeight].map(Math.round);
  pdfium._FPDF_RenderPageBitmap(bitmap, page, ...place, 0, WITH_ANNOTATIONS_AS_RGB);
  const data = pdfium.HEAPU8.slice(pixels, pixels + bytes);
  pdfium._FPDFBitmap_Destroy(bitmap);
  pdfium.wasmExports.free(pixels);
  return { data, width, height };
}

const pictureShare = (objects: PdfObject[], { width, height }: Size) =>
  Math.min(1, sumBy(objects, ({ kind, box }) => (kind === "picture" ? areaOf(box) : 0)) / (width * height));

/** Letters are the only shapes that a page has by the dozen, with this many curves each. */
const [GLYPH_SEGMENTS, OUTLINED_SEGMENTS] = [12, 3000];

function hasOutlinedText(pdfium: Pdfium, objects: PdfObject[]): boolean {
  const shapes = objects
    .filter(({ kind, form }) => kind === "path" && !form)
    .map(({ handle }) => pdfium._FPDFPath_CountSegments(handle))
    .filter((segments) => segments > GLYPH_SEGMENTS);
  return shapes.length >= 50 && sum(shapes) > OUTLINED_SEGMENTS;
}

/** Some programs fill a field without drawing its value. PDFium's form filler draws those that lack it. */
function drawFormValues(pdfium: Pdfium, document: number, page: number): void {
  const callbacks = pdfium._PDFiumExt_OpenFormFillInfo();
  const form = pdfium._PDFiumExt_InitFormFillEnvironment(document, callbacks);
  pdfium._FORM_OnAfterLoadPage(page, form);
  pdfium._FORM_OnBeforeClosePage(page, form);
  pdfium._PDFiumExt_ExitFormFillEnvironment(form);
  pdfium._PDFiumExt_CloseFormFillInfo(callbacks);
}

function openPage(pdfium: Pdfium, document: number, number: number): OpenPage {
  let page = pdfium._FPDF_LoadPage(document, number - 1);
  if (!page) throw new DocTuneError("unreadable", `Page ${number} of this PDF is damaged.`);
  if (pdfium._FPDF_GetFormType(document) !== NO_FORM) drawFormValues(pdfium, document, page);
  // Filled form fields and typed notes become text only once merged into the page, which must then be loaded again.
  if (pdfium._FPDFPage_GetAnnotCount(page) > 0 && pdfium._FPDFPage_Flatten(page, 0) === FLATTENED) {
    pdfium._FPDF_ClosePage(page);
    page = pdfium._FPDF_LoadPage(document, number - 1);
  }
  const size = { width: pdfium._FPDF_GetPageWidthF(page), height: pdfium._FPDF_GetPageHeightF(page) };
  const objects = once(() => objectsOf(pdfium, page, size));
  return {
    ...size,
    textLayer() {
      const layer = readTextLayer(pdfium, page, size);
      const rules = rulesOf(pdfium, objects());
      markStruck(layer.words, rules, layer.turn);
      return { ...layer, rules };
    },
    pictureShare: () => pictureShare(objects(), size),
    hasOutlinedText: () => hasOutlinedText(pdfium, objects()),
    draw: async (scale, region) => draw(pdfium, page, size, scale, region),
    close: () => pdfium._FPDF_ClosePage(page),
  };
}

/** A whole PDF ends with its index. PDFium would open some that do not, and show their lost pages as blank. */
function isCutShort(bytes: Uint8Array): boolean {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const index = text.lastIndexOf("startxref");
  return index < 0 || text.includes("endobj", index);
}

export async function openPdf(bytes: Uint8Array): Promise<OpenDocument> {
  if (isCutShort(bytes)) throw new DocTuneError("unreadable", DAMAGED);
  const pdfium = await loadPdfium();
  const copy = pdfium.wasmExports.malloc(bytes.length);
  pdfium.HEAPU8.set(bytes, copy);
  const document = pdfium._FPDF_LoadMemDocument(copy, bytes.length, 0);
  if (!document) {
    pdfium.wasmExports.free(copy);
    throw new DocTuneError("unreadable", REFUSALS[pdfium._FPDF_GetLastError()] ?? DAMAGED);
  }
  return {
    pages: pdfium._FPDF_GetPageCount(document),
    openPage: async (number) => openPage(pdfium, document, number),
    close() {
      pdfium._FPDF_CloseDocument(document);
      pdfium.wasmExports.free(copy);
    },
  };
}
