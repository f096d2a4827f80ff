import { isJsonObject, type JsonObject } from "@/lib/values/json";
import type { Section } from "./schema";

/** The sections of a label or prediction, in their places; whatever is malformed in one reads as empty. */
export function sectionsOf(values: JsonObject): Section[] {
  return (Array.isArray(values.sections) ? values.sections : []).map((section) => {
    const { class: name, pages, fields } = isJsonObject(section) ? section : ({} as JsonObject);
    return {
      class: (typeof name === "string" && name) || null,
      pages: Array.isArray(pages) ? pages.map(Number) : [],
      ...(isJsonObject(fields) && { fields }),
    };
  });
}
