import type { Page } from "@/lib/documents/page";
import { interpret } from "@/lib/learning/notation/interpret";
import { candidatesOf } from "@/lib/learning/spans/candidates";
import { parseAs } from "@/lib/learning/spans/locate";
import { foldedText, type Span } from "@/lib/learning/spans/span";
import { type TokenizedDoc, tokenize } from "@/lib/learning/spans/tokenized-doc";
import type { Json } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import type { FieldModel } from "./field-model";
import { seenSpelling, withSeenCase } from "./seen-values";
import { writeValue } from "./writing";

/** What the page's own candidates say of a text that is no plain value, such as “two (2) years”. */
function parsedOnPage(doc: TokenizedDoc, { type }: FieldModel, text: string): Span["parsed"] {
  if (type.as !== "date" && type.as !== "quantity") return undefined;
  const wanted = foldText(text);
  return candidatesOf(doc, type).spans.find((span) => foldedText(doc, span) === wanted)?.parsed;
}

/** A value that something else read from these pages, written the way that the field's labels are. */
export function rewrite(model: FieldModel, pages: Page[], value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => rewrite(model, pages, item));
  if (typeof value !== "string") return value;
  const words = model.qualifier?.words;
  if (words && value.toLowerCase().startsWith(words.toLowerCase()))
    return words + rewrite(model, pages, value.slice(words.length));
  const parsed = parseAs(model.type, value) ?? parsedOnPage(tokenize(pages), model, value);
  const meanings = parsed && interpret(tokenize(pages), parsed, model);
  const written = writeValue({ text: value, beforeFullStop: false, ...meanings }, model.writing);
  if (written.doubts.length > 0) return value;
  const text = String(written.value);
  if (model.spelling === "as read") return text;
  const { seen } = model.memory;
  return seenSpelling(seen, text) ?? (model.writing.letters === "title" ? withSeenCase(seen, text) : text);
}
