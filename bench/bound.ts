import { PDFDocument } from "@cantoo/pdf-lib";

/** These PDFs in one. */
export async function bound(pdfs: Buffer[]): Promise<Buffer> {
  const book = await PDFDocument.create();
  for (const bytes of pdfs) {
    const part = await PDFDocument.load(bytes);
    for (const page of await book.copyPages(part, part.getPageIndices())) book.addPage(page);
  }
  return Buffer.from(await book.save());
}
