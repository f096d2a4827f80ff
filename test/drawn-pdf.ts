import { writeFile } from "node:fs/promises";
import path from "node:path";
import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import type { DocumentFile } from "@/lib/documents/page";
import { hashBytes } from "@/lib/hash";

/** Places are in points from the top left of the page. Type is 9 points high, and `y` is its baseline. */
export type Pen = {
  text(text: string, x: number, y: number): void;
  /** Text that ends at `x`. */
  right(text: string, x: number, y: number): void;
  rule(x0: number, y0: number, x1: number, y1: number): void;
};

/** Writes a PDF of one page, with whatever `draw` puts on it. */
export async function writeDrawnPdf(folder: string, draw: (pen: Pen) => void): Promise<DocumentFile> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  const page = pdf.addPage([612, 792]);
  const text: Pen["text"] = (text, x, y) => page.drawText(text, { x, y: 792 - y, size: 9, font });
  draw({
    text,
    right: (words, x, y) => text(words, x - font.widthOfTextAtSize(words, 9), y),
    rule: (x0, y0, x1, y1) =>
      page.drawLine({ start: { x: x0, y: 792 - y0 }, end: { x: x1, y: 792 - y1 }, thickness: 0.6 }),
  });
  const bytes = await pdf.save();
  const hash = hashBytes(bytes);
  const file = { hash, path: path.join(folder, `${hash}.pdf`) };
  await writeFile(file.path, bytes);
  return file;
}
