import { WHOLE_PAGE } from "./geometry";
import { withDocument, withPage } from "./open-document";
import type { DocumentType } from "./open-page";
import type { DocumentFile } from "./page";

const THUMBNAIL_SCALE = 0.05;

/** What a file is and how many pages it has, or a `DocTuneError` that says why it cannot be read. */
export function inspectDocument(file: DocumentFile): Promise<{ type: DocumentType; pages: number }> {
  return withDocument(file, async (document, type) => {
    // A file that was cut short shows it only when its end is decoded.
    await withPage(document, document.pages, async (page) => {
      if (type !== "pdf") await page.draw(THUMBNAIL_SCALE, WHOLE_PAGE);
    });
    return { type, pages: document.pages };
  });
}
