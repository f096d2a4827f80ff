import { hashValue } from "@/lib/hash";
import { slotsUnder } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { isBlank, type JsonObject, valueAt } from "@/lib/values/json";
import { partsOf, wordsOf } from "./name-parts";

/** Fewer values than these are the same in two documents too often by chance. */
const TELLING = { values: 3, withDigits: 2 };

/**
 * Equal for two documents whose values say that they are one, and null if they do not say. The fields at `places` decide.
 * With none named, every field does.
 */
export function duplicateKey(schema: Schema, values: JsonObject, places: string[]): string | null {
  const slots = hasOwnFields(schema) ? slotsUnder(schema.fields) : [];
  const filled = slots
    .filter(({ place }) => places.length === 0 || places.includes(place))
    .flatMap(({ place, names, field }) => {
      const value = valueAt(values, names);
      if (isBlank(value) || (Array.isArray(value) && value.length === 0)) return [];
      // A credit note is not its invoice, so numbers keep their sign.
      const isText = field.kind === "text" && /\p{L}/u.test(String(value));
      return { place, text: isText ? partsOf(wordsOf(String(value))).core.join("") : JSON.stringify(value) };
    });
  const isTelling =
    places.length > 0
      ? filled.length === places.length
      : filled.length >= TELLING.values && filled.filter(({ text }) => /\d/.test(text)).length >= TELLING.withDigits;
  return isTelling ? hashValue(Object.fromEntries(filled.map(({ place, text }) => [place, text]))) : null;
}
