import type { DocumentFile } from "@/lib/documents/page";
import type { OcrDepths } from "@/lib/documents/read-document";

/** A whole document, or the pages of one section of it. With `ocrOnly`, OCR reads no more than that. */
export type Part = { file: DocumentFile; pages?: number[]; ocrOnly?: OcrDepths };
