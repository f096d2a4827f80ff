import { range } from "es-toolkit";
import { bytesFrom, type Pdfium } from "./pdfium";

export type Attachment = { name: string; bytes(): Buffer };

/** The files that a PDF carries. */
export function attachmentsOf(pdfium: Pdfium, document: number): Attachment[] {
  return range(pdfium._FPDFDoc_GetAttachmentCount(document)).map((index) => {
    const attachment = pdfium._FPDFDoc_GetAttachment(document, index);
    const name = bytesFrom(pdfium, (buffer, length) => pdfium._FPDFAttachment_GetName(attachment, buffer, length));
    return {
      name: name
        .toString("utf16le")
        .replace(/\p{Cc}/gu, "")
        .toWellFormed(),
      bytes: () =>
        bytesFrom(pdfium, (buffer, length) =>
          pdfium._FPDFAttachment_GetFile(attachment, buffer, length, pdfium.scratch)
            ? pdfium.HEAP32[pdfium.scratch >> 2]
            : 0,
        ),
    };
  });
}

/**
 * A portfolio is a cover page with a /Collection in its catalog. PDFium has no call for that, and the catalog may be
 * compressed, but it is plain in a copy that PDFium saves.
 */
export function isPortfolio(pdfium: Pdfium, document: number): boolean {
  if (pdfium._FPDF_GetPageCount(document) > 1) return false;
  const writer = pdfium._PDFiumExt_OpenFileWriter();
  pdfium._PDFiumExt_SaveAsCopy(document, writer);
  const copy = bytesFrom(pdfium, (buffer, length) =>
    buffer ? pdfium._PDFiumExt_GetFileWriterData(writer, buffer, length) : pdfium._PDFiumExt_GetFileWriterSize(writer),
  );
  pdfium._PDFiumExt_CloseFileWriter(writer);
  return copy.includes("/Collection<<") || copy.includes("/Collection ");
}

/** An electronic invoice carries its own page as XML, and a printer its settings. Neither adds to what is read. */
const NO_DOCUMENT = /\.(xml|joboptions)$/i;
const MOST_NAMED = 5;

export function noticeOfAttachments(attachments: Attachment[]): string | undefined {
  const names = attachments.map(({ name }) => name).filter((name) => !NO_DOCUMENT.test(name));
  if (names.length === 0) return undefined;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const listed = names.slice(0, MOST_NAMED).join(", ") + more;
  return `This PDF holds files that were not read: ${listed}. Save each from a PDF viewer and add it by itself.`;
}
