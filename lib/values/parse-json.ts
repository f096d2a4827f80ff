import { DocTuneError, messageOf } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject } from "./json";

/** `subject` begins each message of this file: a file's name, or "This file". */
export function textOf(bytes: Uint8Array, subject: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new DocTuneError("invalid", `${subject} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

export function parseJson(text: string, subject: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new DocTuneError("invalid", `${subject} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}.`);
  }
}

export function parseJsonObject(bytes: Uint8Array, subject: string): JsonObject {
  const json = parseJson(textOf(bytes, subject), subject);
  if (isJsonObject(json)) return json;
  throw new DocTuneError("invalid", `${subject} should hold one JSON object, such as {"total": "12.50"}.`);
}
