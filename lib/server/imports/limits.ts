import { LIMITS } from "@/lib/documents/limits";
import { DocTuneError } from "@/lib/errors";
import { isJson, isLabelTable, isZip } from "@/lib/exchange/file-names";
import { formatCount } from "@/lib/format";

const MEGABYTE = 2 ** 20;

export const MOST_FILES = 25_000;
export const MOST_UNPACKED_BYTES = 8192 * MEGABYTE;

const MOST_BYTES = { zip: 2048 * MEGABYTE, json: 20 * MEGABYTE, document: LIMITS.fileBytes };

export const LIMITS_IN_WORDS = `${MOST_BYTES.document / MEGABYTE} MB and ${formatCount(LIMITS.pages, "page")} a document, ${MOST_BYTES.zip / 2 ** 30} GB a ZIP, and ${formatCount(MOST_FILES, "file")} at a time.`;

const mostBytes = (name: string): number =>
  MOST_BYTES[isZip(name) ? "zip" : isJson(name) || isLabelTable(name) ? "json" : "document"];

export function checkSize(name: string, bytes: number): void {
  if (bytes <= mostBytes(name)) return;
  throw new DocTuneError("too-large", `This file is larger than the limit of ${mostBytes(name) / MEGABYTE} MB.`);
}

export function checkCount(files: number): void {
  if (files <= MOST_FILES) return;
  throw new DocTuneError(
    "too-large",
    `An import or a batch takes up to ${formatCount(MOST_FILES, "file")}. Drop them in parts.`,
  );
}
