import { DocTuneError, messageOf } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { isJsonObject, type Json, type JsonObject } from "./json";

/** `subject` begins each message of this file: a file's name, or "This file". */
export function textOf(bytes: Uint8Array, subject: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new DocTuneError("invalid", `${subject} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

/** For JSON and YAML alike. Past these, parsing takes many times the text's size, and walking the result overflows. */
export const NESTING_LIMITS = { depth: 100, values: 2_000_000 };

export function checkNesting({ depth, values }: typeof NESTING_LIMITS, subject: string): void {
  if (depth > NESTING_LIMITS.depth)
    throw new DocTuneError("too-large", `${subject} is nested more than ${NESTING_LIMITS.depth} deep.`);
  if (values > NESTING_LIMITS.values)
    throw new DocTuneError("too-large", `${subject} holds more than ${formatCount(NESTING_LIMITS.values, "value")}.`);
}

/** Goes by brackets and commas alone, so that nothing is built. */
function nestingOf(text: string): typeof NESTING_LIMITS {
  let [open, depth, values, isQuoted] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isQuoted = !isQuoted;
    else if (character === "\\") at++;
    else if (isQuoted) continue;
    else if (character === "]" || character === "}") open--;
    else if (character === ",") values++;
    else if (character === "[" || character === "{") {
      depth = Math.max(depth, ++open);
      values++;
    }
  }
  return { depth, values };
}

export function parseJson(text: string, subject: string): Json {
  checkNesting(nestingOf(text), subject);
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
