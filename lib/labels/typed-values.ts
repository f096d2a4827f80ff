import type { ValueField } from "@/lib/schema/schema";
import type { Habits } from "@/lib/values/habits";
import type { Scalar } from "@/lib/values/json";
import type { Fitted } from "@/lib/values/kinds/kind";
import { converterOf } from "@/lib/values/kinds/kinds";
import { readChoice } from "@/lib/values/text";
import { storableText } from "./label";

/** The item of that very name, or else the only one that differs from it just in letter case and punctuation. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  const names = items.map((item) => item.name);
  const found = readChoice(name, names);
  return items.find((item) => item.name === found);
}

/** A value from a file or a keyboard, in its field's JSON type and format. Other text stays exactly as it was written. */
export function fitValue(field: ValueField, value: Scalar, habits: Habits = {}): Fitted {
  if (value === null) return { value };
  const text = String(value);
  if (text !== storableText(text)) return { problem: "contains a null or broken character" };
  if (!field.type && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    return { problem: "has more digits than a JSON number keeps: put it in quotes" };
  }
  const kind = converterOf(field);
  if (!kind) return { value: text };
  return text.trim() === "" ? { value: null } : kind.fit(value, field, habits);
}
