import { distance } from "fastest-levenshtein";

const ASCII = /^[ -~]*$/;

/** Letters and digits only, case folded. Marks stay, since many scripts write their vowels with them. */
export const foldText = (text: string): string =>
  ASCII.test(text)
    ? text.toLowerCase().replace(/[^a-z0-9]+/g, "")
    : text
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}]+/gu, "");

/** From 0 to 1: the share of the longer text that needs no edit. */
export const similarity = (a: string, b: string): number =>
  a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length);

const YES = new Set([
  "true",
  "yes",
  "y",
  "1",
  "x",
  "on",
  "checked",
  "ja",
  "oui",
  "si",
  "sí",
  "sim",
  "✓",
  "✔",
  "☑",
  "☒",
]);
const NO = new Set(["false", "no", "n", "0", "off", "unchecked", "nein", "nee", "non", "não", "☐"]);

export function readBoolean(text: string): boolean | null {
  const word = text.trim().toLowerCase();
  return YES.has(word) ? true : NO.has(word) ? false : null;
}

/** The choice that a text names, whatever its case and punctuation. Null when it names none, or could name two. */
export function readChoice(text: string, choices: readonly string[]): string | null {
  if (choices.includes(text)) return text;
  const named = choices.filter((choice) => foldText(choice) === foldText(text));
  return named.length === 1 ? named[0] : null;
}

/** The first letter of each word in upper case, and the rest in lower. */
export const titleCase = (text: string): string =>
  text.toLowerCase().replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase());
