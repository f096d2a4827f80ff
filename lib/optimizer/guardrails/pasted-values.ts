import { isJsonObject, type Json } from "@/lib/values/json";

/** Shorter values turn up in honest prose by chance. A year or a small amount is shorter than `digits`. */
const SHORTEST = { characters: 4, digits: 5 };
/** A single word shorter than this is only a paste when its capitals match too. */
const TELLING_WORD = 8;

/** A small number among a few plain words, as in "1 year" or "up to 30 days", belongs to no one document. */
const QUANTITY = /^(?:\p{Ll}+ ){0,2}\d{1,3} \p{Ll}+$/u;

/** A pattern's escapes and a value's punctuation both part words, so `12\s*-\s*34` reads as `12-34` does. */
const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .replace(/\\[a-zA-Z]/g, " ")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

const spaced = (text: string) => ` ${wordsOf(text).join(" ")} `;

export const sentencesOf = (text: string): string[] => text.replace(/\s+/g, " ").split(/(?<=[.!?]) (?=\p{Lu})/u);

/** Every string and number in a value, and with `keys` the names in its objects too. */
export function textsIn(value: Json | undefined, { keys = false } = {}): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, { keys }));
  if (isJsonObject(value)) return [...(keys ? Object.keys(value) : []), ...textsIn(Object.values(value), { keys })];
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

function finderOf(value: string): ((text: { exact: string; lower: string; joined: string }) => boolean) | undefined {
  const words = wordsOf(value);
  const joined = words.join("").toLowerCase();
  if (joined.length < (/^\d+$/.test(joined) ? SHORTEST.digits : SHORTEST.characters)) return undefined;
  if (QUANTITY.test(words.join(" "))) return undefined;
  const exact = spaced(value);
  if (joined.length < TELLING_WORD && /^\p{LC}+$/u.test(words.join(" "))) return (text) => text.exact.includes(exact);
  const lower = exact.toLowerCase();
  // Long values are found however they are spaced, which also covers scripts that are written without spaces.
  const isLong = joined.length >= TELLING_WORD + 2 || /\P{ASCII}/u.test(joined);
  return (text) => text.lower.includes(lower) || (isLong && text.joined.includes(joined));
}

/**
 * Makes a search for labelled values in text. Values that also stand in `known`, such as the schema's choices or what a
 * person wrote in the brief, did not have to come from the labels and are passed over.
 */
export function pastedValueFinder(truths: Json[], known: string): (text: string) => string | undefined {
  const forms = (text: string) => {
    const exact = spaced(text);
    const lower = exact.toLowerCase();
    return { exact, lower, joined: lower.replaceAll(" ", "") };
  };
  const knownForms = forms(known);
  const finders = [...new Set(textsIn(truths))].flatMap((value) => {
    const isIn = finderOf(value);
    return isIn && !isIn(knownForms) ? [{ value, isIn }] : [];
  });
  return (text) => {
    const textForms = forms(text);
    return finders.find(({ isIn }) => isIn(textForms))?.value;
  };
}
