import { isJsonObject, type Json, type JsonObject } from "@/lib/values/json";

/** Servers that ignore the schema wrap the JSON in a fence, or think aloud before it. */
export function objectIn(text: string): JsonObject | undefined {
  const answer = text.slice(text.lastIndexOf("</think>") + 1);
  try {
    const clean = (_: string, value: Json) => (typeof value === "string" ? value.replaceAll("\0", "") : value);
    const parsed = JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1), clean);
    return isJsonObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}
