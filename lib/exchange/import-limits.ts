import { sum } from "es-toolkit";
import { LIMITS } from "@/lib/documents/limits";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { isJson, isLabelTable, isZip } from "./file-names";

const MEGABYTE = 2 ** 20;

export const LONGEST_NAME = 1000;
export const MOST_FILES = 25_000;
export const MOST_UNPACKED_BYTES = 8192 * MEGABYTE;

export const TABLE_MEGABYTES = 20;

const MOST_BYTES = {
  zip: 2048 * MEGABYTE,
  json: TABLE_MEGABYTES * MEGABYTE,
  labels: 200 * MEGABYTE,
  document: LIMITS.fileBytes,
};

export const LIMITS_IN_WORDS = `${MOST_BYTES.document / MEGABYTE} MB and ${formatCount(LIMITS.pages, "page")} a document, ${MOST_BYTES.zip / 2 ** 30} GB a ZIP, and ${formatCount(MOST_FILES, "file")} at a time.`;

const mostBytes = (name: string): number =>
  MOST_BYTES[isZip(name) ? "zip" : isJson(name) || isLabelTable(name) ? "json" : "document"];

export function checkSize(name: string, bytes: number): void {
  if (bytes <= mostBytes(name)) return;
  throw new DocTuneError("too-large", `This file is larger than the limit of ${mostBytes(name) / MEGABYTE} MB.`);
}

/** The labels of an import are in memory together. A file that is too large alone is refused alone, and never read. */
export function checkLabelsSize(sizes: number[]): void {
  if (sum(sizes.filter((bytes) => bytes <= MOST_BYTES.json)) <= MOST_BYTES.labels) return;
  const limit = `${MOST_BYTES.labels / MEGABYTE} MB`;
  throw new DocTuneError("too-large", `One import takes up to ${limit} of labels. Drop them in parts.`);
}

export function checkCount(files: number): void {
  if (files <= MOST_FILES) return;
  throw new DocTuneError(
    "too-large",
    `An import or a batch takes up to ${formatCount(MOST_FILES, "file")}. Drop them in parts.`,
  );
}
