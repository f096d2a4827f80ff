import type { Pdfium } from "./pdfium";

const NO_FORM = 0;
const FLATTENED = 1;
const NORMAL_APPEARANCE = 0;
/** PDFium's numbers for the kinds of annotation that are no part of the page: notes that open on a click, and links. */
const [NOTE, LINK, POPUP] = [1, 2, 16];
const WIDGET = 20;
/** The flags Hidden and NoView. */
const NOT_SHOWN = 2 | 32;

/** Some programs fill a field without drawing its value. PDFium's form filler draws those that lack it. */
function drawFormValues(pdfium: Pdfium, document: number, page: number): void {
  const callbacks = pdfium._PDFiumExt_OpenFormFillInfo();
  const form = pdfium._PDFiumExt_InitFormFillEnvironment(document, callbacks);
  pdfium._FORM_OnAfterLoadPage(page, form);
  pdfium._FORM_OnBeforeClosePage(page, form);
  pdfium._PDFiumExt_ExitFormFillEnvironment(form);
  pdfium._PDFiumExt_CloseFormFillInfo(callbacks);
}

/** Removes the annotations that are not shown, and draws those that were saved with no appearance. */
function prepareAnnotations(pdfium: Pdfium, document: number, page: number): void {
  for (let index = pdfium._EPDFPage_GetAnnotCountRaw(document, page) - 1; index >= 0; index--) {
    const annotation = pdfium._EPDFPage_GetAnnotRaw(document, page, index);
    const kind = pdfium._FPDFAnnot_GetSubtype(annotation);
    const isShown = ![NOTE, LINK, POPUP].includes(kind) && (pdfium._FPDFAnnot_GetFlags(annotation) & NOT_SHOWN) === 0;
    if (isShown && kind !== WIDGET && !pdfium._EPDFAnnot_HasAppearanceStream(annotation, NORMAL_APPEARANCE)) {
      pdfium._EPDFAnnot_GenerateAppearance(annotation);
    }
    pdfium._FPDFPage_CloseAnnot(annotation);
    if (!isShown) pdfium._EPDFPage_RemoveAnnotRaw(document, page, index);
  }
}

/** Flattening takes a page that inherits its size for US Letter, so the page is given that size as its own. */
function fixSize(pdfium: Pdfium, page: number): void {
  pdfium._FPDF_GetPageBoundingBox(page, pdfium.scratch);
  const [left, top, right, bottom] = pdfium.HEAPF32.subarray(pdfium.scratch >> 2);
  pdfium._FPDFPage_SetMediaBox(page, left, bottom, right, top);
  pdfium._FPDFPage_SetCropBox(page, left, bottom, right, top);
}

/**
 * Loads a page, counted from 0, with its form fields and annotations merged into it: only then are they text.
 * `page` is 0 if it is damaged. One that was `flattened` must not be loaded from this document again.
 */
export function loadWithAnnotations(
  pdfium: Pdfium,
  document: number,
  index: number,
): { page: number; flattened: boolean } {
  // Drawing an annotation can fail once the page's own fonts are loaded.
  prepareAnnotations(pdfium, document, index);
  const page = pdfium._FPDF_LoadPage(document, index);
  if (!page || pdfium._FPDFPage_GetAnnotCount(page) === 0) return { page, flattened: false };
  if (pdfium._FPDF_GetFormType(document) !== NO_FORM) drawFormValues(pdfium, document, page);
  fixSize(pdfium, page);
  if (pdfium._FPDFPage_Flatten(page, 0) !== FLATTENED) return { page, flattened: false };
  // The flattened page has lost any fonts and pictures that it inherited. Only its last object is taken: the annotations.
  const merged = pdfium._FPDF_LoadPage(document, index);
  const annotations = pdfium._FPDFPage_GetObject(merged, pdfium._FPDFPage_CountObjects(merged) - 1);
  if (pdfium._FPDFPage_RemoveObject(merged, annotations)) pdfium._FPDFPage_InsertObject(page, annotations);
  pdfium._FPDF_ClosePage(merged);
  return { page, flattened: true };
}
