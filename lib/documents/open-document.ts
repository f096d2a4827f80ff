import { readFileSync, statSync } from "node:fs";
import { DocTuneError } from "@/lib/errors";
import { checkDocumentSize, LIMITS } from "./limits";
import { OFFICE_TYPES, officeToPdf } from "./office-to-pdf";
import { openImage } from "./open-image";
import type { DocumentType, OpenDocument, OpenPage } from "./open-page";
import { openPdf } from "./open-pdf";
import { openQuestion, questionIn } from "./open-question";
import type { DocumentFile } from "./page";

const IMAGE_TYPES: Record<string, DocumentType> = {
  jpg: "jpeg",
  png: "png",
  apng: "png",
  webp: "webp",
  tif: "tiff",
  heic: "heic",
};

/** A file's type and the bytes to open, which for an office file are those of a PDF. */
async function contentOf({ hash, path }: DocumentFile): Promise<{ type: DocumentType; bytes: Buffer }> {
  checkDocumentSize(statSync(path).size);
  const bytes = readFileSync(path);
  if (bytes.toString("latin1", 0, 5) === "%PDF-") return { type: "pdf", bytes };
  if (questionIn(bytes) !== undefined) return { type: "question", bytes };
  const { fileTypeFromBuffer } = await import("file-type");
  const extension = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  // PDF readers accept a header anywhere in the first kilobyte.
  if (!extension && bytes.subarray(0, 1024).includes("%PDF-")) return { type: "pdf", bytes };
  if (extension && IMAGE_TYPES[extension]) return { type: IMAGE_TYPES[extension], bytes };
  if (extension && OFFICE_TYPES.includes(extension))
    return { type: "pdf", bytes: await officeToPdf({ hash, bytes, extension }) };
  const what = extension ? `${extension.toUpperCase()} files cannot be read` : "This is not a PDF or an image";
  throw new DocTuneError("unreadable", `${what}. Save it as PDF, JPEG, PNG, WebP, HEIC or TIFF.`);
}

/** Opens a file by what it holds, whatever its name, for as long as `use` runs. */
export async function withDocument<T>(
  file: DocumentFile,
  use: (document: OpenDocument, type: DocumentType) => Promise<T>,
): Promise<T> {
  const { type, bytes } = await contentOf(file);
  const question = questionIn(bytes);
  const document =
    question !== undefined ? openQuestion(question) : await (type === "pdf" ? openPdf(bytes) : openImage(bytes, type));
  try {
    if (document.pages === 0) throw new DocTuneError("unreadable", "This document has no pages.");
    if (document.pages > LIMITS.pages) {
      throw new DocTuneError("too-large", `This document has ${document.pages} pages; the limit is ${LIMITS.pages}.`);
    }
    return await use(document, type);
  } finally {
    document.close();
  }
}

export async function withPage<T>(
  document: OpenDocument,
  number: number,
  use: (page: OpenPage) => Promise<T>,
): Promise<T> {
  if (!Number.isInteger(number) || number < 1 || number > document.pages) {
    throw new DocTuneError("not-found", `There is no page ${number}: the last is page ${document.pages}.`);
  }
  const page = await document.openPage(number);
  try {
    return await use(page);
  } finally {
    page.close();
  }
}
