import { once, range, sumBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import type { OpenDocument, OpenPage } from "./open-page";
import { pageDrawer } from "./page-drawer";
import { loadWithAnnotations } from "./pdf-annotations";
import { type Attachment, attachmentsOf, isPortfolio, noticeOfAttachments } from "./pdf-attachments";
import { hasOutlinedText, objectsOf, pictureShare } from "./pdf-objects";
import { noticeOfXfa } from "./pdf-xfa";
import { loadPdfium, type Pdfium } from "./pdfium";
import { type IsUnaltered, unalteredIn } from "./picture-keys";
import { solePictureOf } from "./sole-picture";
import { readTextLayer } from "./text-layer";

const REFUSALS: Record<number, string> = {
  4: "This PDF is locked with a password. Save a copy without the password and use that.",
  5: "This PDF is protected in a way that cannot be opened here. Save an unprotected copy and use that.",
};
const DAMAGED = "This PDF is damaged or cut short. Download or export it again.";

type LoadedPdf = {
  bytes: Uint8Array;
  document: number;
  pages: number;
  /** The pages that flattening has spoilt in `document`. */
  flattened: Set<number>;
  isUnaltered: IsUnaltered;
  close(): void;
};

function openPage(pdfium: Pdfium, pdf: LoadedPdf, number: number): OpenPage {
  const afresh = pdf.flattened.has(number) ? load(pdfium, pdf.bytes) : undefined;
  const { document } = afresh ?? pdf;
  const { page: handle, flattened } = loadWithAnnotations(pdfium, document, number - 1);
  if (!handle) throw new DocTuneError("unreadable", `Page ${number} of this PDF is damaged.`);
  if (flattened) pdf.flattened.add(number);
  const size = { width: pdfium._FPDF_GetPageWidthF(handle), height: pdfium._FPDF_GetPageHeightF(handle) };
  const page = { ...size, pdfium, handle };
  const objects = once(() => objectsOf(page));
  const solePicture = once(() => solePictureOf(page, objects()));
  return {
    ...size,
    scanScale: () => solePicture()?.scale,
    textLayer: () => readTextLayer(page, objects()),
    pictureShare: () => pictureShare(objects(), size),
    pictures: () => objects().flatMap(({ kind, box }) => (kind === "picture" ? [box] : [])),
    hasOutlinedText: () => hasOutlinedText(pdfium, objects()),
    draw: pageDrawer(page, solePicture, pdf.isUnaltered),
    close() {
      pdfium._FPDF_ClosePage(handle);
      afresh?.close();
    },
  };
}

/** A whole PDF ends with its index. PDFium would open some that do not, and show their lost pages as blank. */
function isCutShort(bytes: Uint8Array): boolean {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const index = text.lastIndexOf("startxref");
  return index < 0 || text.includes("endobj", index);
}

function load(pdfium: Pdfium, bytes: Uint8Array): LoadedPdf {
  if (isCutShort(bytes)) throw new DocTuneError("unreadable", DAMAGED);
  const copy = pdfium.wasmExports.malloc(bytes.length);
  if (!copy) throw new DocTuneError("too-large", "This PDF holds more than can be opened at once.");
  pdfium.HEAPU8.set(bytes, copy);
  const document = pdfium._FPDF_LoadMemDocument(copy, bytes.length, 0);
  if (!document) {
    pdfium.wasmExports.free(copy);
    throw new DocTuneError("unreadable", REFUSALS[pdfium._FPDF_GetLastError()] ?? DAMAGED);
  }
  return {
    bytes,
    document,
    flattened: new Set(),
    isUnaltered: unalteredIn(bytes),
    pages: pdfium._FPDF_GetPageCount(document),
    close() {
      pdfium._FPDF_CloseDocument(document);
      pdfium.wasmExports.free(copy);
    },
  };
}

/** The PDFs whose pages make up a file: those inside it if it is a portfolio, whose own page is only a cover. */
function partsOf(pdfium: Pdfium, file: LoadedPdf): { parts: LoadedPdf[]; unopened: Attachment[] } {
  const attachments = attachmentsOf(pdfium, file.document);
  if (attachments.length === 0 || !isPortfolio(pdfium, file.document)) return { parts: [file], unopened: attachments };
  const parts: LoadedPdf[] = [];
  const unopened: Attachment[] = [];
  for (const attachment of attachments) {
    try {
      parts.push(load(pdfium, attachment.bytes()));
    } catch (error) {
      if (!(error instanceof DocTuneError)) throw error;
      unopened.push(attachment);
    }
  }
  return { parts: parts.length > 0 ? parts : [file], unopened };
}

function textOf(pdfium: Pdfium, pdf: LoadedPdf): string {
  const words = range(1, pdf.pages + 1).flatMap((number) => {
    const page = openPage(pdfium, pdf, number);
    const layer = page.textLayer();
    page.close();
    return layer.words;
  });
  return words.map(({ text }) => text).join(" ");
}

export async function openPdf(bytes: Uint8Array): Promise<OpenDocument> {
  const pdfium = await loadPdfium();
  const file = load(pdfium, bytes);
  const { parts, unopened } = partsOf(pdfium, file);
  const leftOut = () =>
    [
      noticeOfAttachments(unopened),
      ...parts.map((part) => noticeOfXfa(pdfium, part.document, () => textOf(pdfium, part))),
    ].filter((notice) => notice !== undefined);
  return {
    pages: sumBy(parts, ({ pages }) => pages),
    async openPage(number) {
      let [part, within] = [0, number];
      while (within > parts[part].pages) within -= parts[part++].pages;
      return { ...openPage(pdfium, parts[part], within), ...(number === 1 && { leftOut }) };
    },
    close() {
      for (const each of new Set([file, ...parts])) each.close();
    },
  };
}
