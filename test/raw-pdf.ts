import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { pageText } from "@/lib/documents/page-text";
import { readDocument } from "@/lib/documents/read-document";
import { hashBytes } from "@/lib/hash";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-raw-pdf-"));
afterAll(() => rmSync(folder, { recursive: true }));

export const stream = (content: string, entries = "") =>
  `<<${entries}/Length ${content.length}>>stream\n${content}\nendstream`;

/** Operators that show text in 10-point Helvetica. `state` is any that come before. */
export const show = (text: string, x: number, y: number, state = "") =>
  `q BT/F 10 Tf ${x} ${y} Td ${state}(${text})Tj ET Q\n`;

/**
 * A PDF of one A4 page, written out by hand, which inherits its size and resources. The options are entries to add to
 * its dictionaries, and `objects` are numbered from 5.
 */
export function rawPdf(
  content: string,
  { page = "", pages = "", catalog = "", font = "", resources = "", objects = [] as string[] } = {},
) {
  const fonts = `/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica${font || "/Encoding/WinAnsiEncoding"}>>>>`;
  const body = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 595 842]/Resources<<${fonts}${resources}>>${pages}>>`,
    `<</Type/Page/Parent 2 0 R/Contents 4 0 R${page}>>`,
    stream(content),
    ...objects,
  ].map((object, index) => `${index + 1} 0 obj ${object} endobj`);
  return Buffer.from(`%PDF-1.7\n${body.join("\n")}\ntrailer<</Root 1 0 R>>\nstartxref 0`, "latin1");
}

export function fileOf(bytes: Uint8Array) {
  const file = { hash: hashBytes(bytes), path: path.join(folder, hashBytes(bytes)) };
  writeFileSync(file.path, bytes);
  return file;
}

/** Without OCR, unless the settings ask for it. */
export const readPdf = (bytes: Uint8Array, settings = {}) =>
  readDocument({ file: fileOf(bytes), settings: readSettingsSchema.parse({ ocr: "none", ...settings }) });

export const textOfPdf = async (bytes: Uint8Array, settings = {}) =>
  (await readPdf(bytes, settings)).map((page) => pageText(page)).join("\f");
