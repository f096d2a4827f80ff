import type { DocumentFile } from "@/lib/documents/page";

/** A whole document, or the pages of one section of it. With `ocrOnly`, OCR reads no page but those. */
export type Part = { file: DocumentFile; pages?: number[]; ocrOnly?: number[] };
