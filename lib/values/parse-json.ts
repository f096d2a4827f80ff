import { DocTuneError, messageOf } from "@/lib/errors";
import { isJsonObject, type JsonObject } from "./json";

/** Reads a file that holds one JSON object. `subject` begins each message: a file's name, or "This file". */
export function parseJsonObject(bytes: Uint8Array, subject: string): JsonObject {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    const why = error instanceof SyntaxError ? `valid JSON: ${messageOf(error)}` : "UTF-8 text. Save it as UTF-8";
    throw new DocTuneError("invalid", `${subject} is not ${why.replace(/\s+/g, " ")}.`);
  }
  if (isJsonObject(json)) return json;
  throw new DocTuneError("invalid", `${subject} should hold one JSON object, such as {"total": "12.50"}.`);
}
