import { DocTuneError } from "@/lib/errors";

/** Past any of these a file is refused before it is read. */
export const LIMITS = {
  fileBytes: 200 * 1024 * 1024,
  pages: 5000,
  /** Of one page of an image file. */
  imagePixels: 150_000_000,
};

/** No page is drawn with more pixels than this, whatever resolution is asked for. */
export const MAX_DRAWN_PIXELS = 25_000_000;

/** The most bytes that one PDF may take while it is open, its own included. */
export const MAX_PDF_MEMORY = 2 ** 30;

export function checkDocumentSize(bytes: number): void {
  if (bytes === 0) throw new DocTuneError("unreadable", "This file is empty.");
  if (bytes <= LIMITS.fileBytes) return;
  throw new DocTuneError("too-large", `This file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`);
}
