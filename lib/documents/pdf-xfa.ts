import { range } from "es-toolkit";
import { bytesFrom, type Pdfium } from "./pdfium";

/** PDFium's type for a form whose pages are laid out by the viewer. The PDF's own page only asks for such a viewer. */
const DYNAMIC_XFA = 2;

function xmlOf(pdfium: Pdfium, document: number): string {
  const { scratch } = pdfium;
  const packets = range(Math.max(0, pdfium._FPDF_GetXFAPacketCount(document))).map((index) =>
    bytesFrom(pdfium, (buffer, length) =>
      pdfium._FPDF_GetXFAPacketContent(document, index, buffer, length, scratch) ? pdfium.HEAP32[scratch >> 2] : 0,
    ),
  );
  return Buffer.concat(packets).toString();
}

const bare = (text: string) => text.replace(/&#?\w+;|[^\p{L}\p{N}]/gu, "").toLowerCase();

/** Says so if a PDF has an XFA form whose values are mostly not in the text of its pages. */
export function noticeOfXfa(pdfium: Pdfium, document: number, textOfPages: () => string): string | undefined {
  const notice =
    "This PDF keeps its values in an XFA form, which was not read. Print it to PDF from Adobe Reader and use that copy.";
  if (pdfium._FPDF_GetFormType(document) === DYNAMIC_XFA) return notice;
  const [, data = ""] = xmlOf(pdfium, document).split(/<\/?xfa:data(?=[\s>])/);
  // Shorter values are the states of tick boxes.
  const values = [...data.matchAll(/>([^<>]+)</g)].map(([, value]) => bare(value)).filter(({ length }) => length > 3);
  if (values.length === 0) return undefined;
  const shown = bare(textOfPages());
  return values.filter((value) => shown.includes(value)).length < values.length / 2 ? notice : undefined;
}
