import type { Page } from "@/lib/documents/page";
import { interpret } from "@/lib/learning/notation/interpret";
import { readQuantity } from "@/lib/learning/spans/locate";
import type { Span } from "@/lib/learning/spans/span";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import { readDate } from "@/lib/values/dates";
import type { Json } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import type { FieldModel } from "./field-model";
import { seenSpelling, withSeenCase } from "./seen-values";
import { writeValue } from "./writing";

function parse({ type }: FieldModel, text: string): Span["parsed"] {
  const date = type.as === "date" && readDate(text);
  if (date) return { date };
  const quantity = type.as === "quantity" ? readQuantity(text) : null;
  const number = type.as === "number" || quantity ? readNumber(quantity?.digits ?? text) : null;
  return number ? { number, unit: quantity?.unit } : undefined;
}

/** A value that something else read from these pages, written the way that the field's labels are. */
export function rewrite(model: FieldModel, pages: Page[], value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => rewrite(model, pages, item));
  if (typeof value !== "string") return value;
  const parsed = parse(model, value);
  const meanings = parsed && interpret(tokenize(pages), parsed, model);
  const written = writeValue({ text: value, beforeFullStop: false, ...meanings }, model.writing);
  if (written.doubts.length > 0) return value;
  const text = String(written.value);
  if (model.spelling === "as read") return text;
  const { seen } = model.memory;
  return seenSpelling(seen, text) ?? (model.writing.letters === "title" ? withSeenCase(seen, text) : text);
}
