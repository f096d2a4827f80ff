// What `import { … } from "doctune"` gives. It imports nothing, so that it compiles under any settings.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [name: string]: Json };

/** What stands behind one value. */
export interface Detail {
  /** The chance, from 0 to 1, that the value is right. */
  confidence: number;
  /** Whether a server would send the value to a person. */
  review: boolean;
  /** Counted from 1. Null if the value was not found on a page. */
  page: number | null;
  /** In fractions of the page's width and height, from its top left corner. */
  box: { x0: number; y0: number; x1: number; y1: number } | null;
  /** Short sentences that say why this value was chosen. */
  reasons?: string[];
  /** Short sentences that say why to doubt it, such as a failed check. */
  flags?: string[];
}

export interface Extraction<Values = JsonObject> {
  /** In the shape of the config's schema. */
  values: Values;
  /** By JSON Pointer into `values`, such as `/line_items/0/amount`. */
  details: Record<string, Detail>;
  /** Whether a server would send anything in this document to a person. */
  needsReview: boolean;
  pages: number;
  /** What models charged for this document, in US dollars. Null if a price is unknown. */
  cost: number | null;
}

export interface ExtractOptions {
  /** For a config that answers questions: this document's, in the shape of its labels. */
  questions?: JsonObject;
}

export interface Extractor<Values = JsonObject> {
  /** Reads a PDF or an image. Calls may overlap: they share the machine's cores. */
  extract(document: Uint8Array | ArrayBuffer, options?: ExtractOptions): Promise<Extraction<Values>>;
}

export interface LoadOptions {
  /** The OCR engine, in place of the config's. */
  ocr?: "paddle" | "tesseract" | "textract" | "none";
  /** The most that this extractor may spend on models over its whole life, in US dollars. The default is 10. */
  spendLimit?: number;
}

/** A failure that DocTune can explain. Its message is written for people. */
export interface DocTuneError extends Error {
  name: "DocTuneError";
  /** `unreadable` and `too-large` are faults of one document. The others would hit any document. */
  code: string;
}

/**
 * Loads a config from the path of a downloaded ZIP, of a folder or of the `config.yaml` in it, or from a ZIP's bytes.
 * `Values` is your own type for its schema, and is not checked.
 */
export function loadConfig<Values = JsonObject>(
  source: string | Uint8Array,
  options?: LoadOptions,
): Promise<Extractor<Values>>;

export function isDocTuneError(error: unknown): error is DocTuneError;
