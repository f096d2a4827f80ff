import { writeFile } from "node:fs/promises";
import path from "node:path";
import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import type { DocumentFile } from "@/lib/documents/page";
import { hashBytes } from "@/lib/hash";

/** Writes a PDF with these lines on each page. A tab moves on to the next column. */
export async function writeTextPdf(folder: string, pages: string[][]): Promise<DocumentFile> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const lines of pages) {
    const page = pdf.addPage([612, 792]);
    for (const [row, line] of lines.entries()) {
      for (const [column, text] of line.split("\t").entries()) {
        page.drawText(text, { x: 40 + 130 * column, y: 760 - 12 * row, size: 9, font });
      }
    }
  }
  const bytes = await pdf.save();
  const hash = hashBytes(bytes);
  const file = { hash, path: path.join(folder, `${hash}.pdf`) };
  await writeFile(file.path, bytes);
  return file;
}
