import type { DocumentFile } from "@/lib/documents/page";

/** A whole document, or the pages of one section of it. */
export type Part = { file: DocumentFile; pages?: number[] };
