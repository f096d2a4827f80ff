import type { OcrExtents } from "@/lib/documents/ocr-extent";
import type { DocumentFile } from "@/lib/documents/page";

/** A whole document, or the pages of one section of it. With `ocrOnly`, OCR reads no more than that. */
export type Part = { file: DocumentFile; pages?: number[]; ocrOnly?: OcrExtents };
