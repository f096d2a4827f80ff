import { omit } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { parseJson, textOf } from "@/lib/values/parse-json";
import { isJson } from "./file-names";
import type { LabelRecord } from "./label-record";
import { checkSheet, SHEET_LIMITS } from "./sheet-limits";

const NAME_KEYS = /^(document|file|file_?name|name|id)$/i;

const besideValues = z.object({
  segment: z.string().optional().catch(undefined),
  sha256: z.string().optional().catch(undefined),
  illegible: z.array(z.string().startsWith("/").max(2000)).optional().catch(undefined),
});

/** `{document, segment, values}` as an export writes it, or the values themselves beside the file's name. */
function recordOf(json: Json, line: number, isDocument: (name: string) => boolean): LabelRecord {
  const object: JsonObject = isJsonObject(json) ? json : {};
  const texts = Object.keys(object).filter((key) => typeof object[key] === "string");
  const named = texts.filter((key) => NAME_KEYS.test(key));
  const key = [...named, ...texts].find((each) => isDocument(String(object[each]))) ?? named[0];
  if (key === undefined) return { document: "", line, values: {}, problems: [] };
  const record = { document: String(object[key]), line, problems: [] };
  if (!isJsonObject(object.values)) return { ...record, values: omit(object, [key]) };
  const { segment, sha256: hash, illegible } = besideValues.parse(object);
  return { ...record, values: object.values, segment, hash, illegible };
}

/** JSON Lines, a JSON list of the same records, or one JSON object keyed by file name. */
export function jsonRecords(name: string, bytes: Uint8Array, isDocument: (name: string) => boolean): LabelRecord[] {
  const text = textOf(bytes, "This file");
  if (!isJson(name) && !/^\s*\[/.test(text)) {
    const lines = text.split(/\r\n?|\n/, SHEET_LIMITS.row + 2);
    checkSheet("row", lines.length - 1);
    return lines.flatMap((line, index) =>
      line.trim() ? [recordOf(parseJson(line, `Line ${index + 1}`), index + 1, isDocument)] : [],
    );
  }
  const json = parseJson(text, "This file");
  if (Array.isArray(json)) {
    checkSheet("row", json.length);
    return json.map((each, index) => recordOf(each, index + 1, isDocument));
  }
  if (isJsonObject(json) && Object.values(json).every(isJsonObject)) {
    return Object.entries(json).map(([document, values], index) => ({
      document,
      line: index + 1,
      values: values as JsonObject,
      problems: [],
    }));
  }
  if (isDocument(name) && isJsonObject(json)) return [{ document: name, line: 1, values: json, problems: [] }];
  throw new DocTuneError(
    "invalid",
    'This file should hold a list such as [{"document": "a.pdf", "values": {"total": "12.50"}}].',
  );
}
