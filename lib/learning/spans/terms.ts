import { LRUCache } from "lru-cache";
import { hashText } from "@/lib/learning/ranker/query";
import { readDate } from "@/lib/values/dates";
import { foldText } from "@/lib/values/text";
import { type WordClass, wordClassOf } from "./word-classes";

/** A word, or a part of one that could begin or end a value, apart from where it stands. */
export type Term = {
  text: string;
  /** The punctuation before and after the core. A term of punctuation alone is all `trail`. */
  lead: string;
  core: string;
  trail: string;
  folded: string;
  /** What stands for it in features: the stem of a word, the shape of anything with digits. */
  symbol: number;
  shape: number;
  /** Letters and no digits. */
  isWord: boolean;
  hasDigit: boolean;
  isLowerCase: boolean;
  wordClass: WordClass | undefined;
};

/** Whether a word is part of a sentence's frame, not of a name. Capitals hide nothing of that for the commonest. */
export const isPlainWord = ({ isLowerCase, wordClass, core }: Term): boolean =>
  isLowerCase ||
  ((wordClass === "grammar" || wordClass === "joiner") && core.length > 1 && core === core.toUpperCase());

const STEM_LENGTH = 6;

export const stemOf = (folded: string): string => folded.replace(/(?<=...)s$/, "").slice(0, STEM_LENGTH);

/** `Inv-2041` has the shape `Aa-9`. */
export const shapeOf = (text: string): string =>
  text
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, "a")
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{N}+/gu, "9");

function termOf(text: string): Term {
  const from = text.search(/[\p{L}\p{N}\p{Sc}]|(?<![\p{L}\p{N}.])[-−.](?=\p{Sc}?\d)/u);
  const characters = from < 0 ? [] : [...text.slice(from)];
  const core = characters.slice(0, characters.findLastIndex((c) => /[\p{L}\p{M}\p{N}\p{Sc}%]/u.test(c)) + 1).join("");
  const lead = text.slice(0, Math.max(from, 0));
  const folded = foldText(core);
  const hasDigit = /\p{Nd}/u.test(folded);
  const isWord = folded !== "" && !hasDigit;
  const shape = hashText(shapeOf(core || text).slice(0, 8));
  const symbol = isWord ? hashText(stemOf(folded)) : folded === "" && text.includes("#") ? hashText("#") : shape;
  const trail = text.slice(lead.length + core.length);
  return {
    text,
    lead,
    core,
    trail,
    folded,
    symbol,
    shape,
    isWord,
    hasDigit,
    isLowerCase: /^\p{Ll}/u.test(core),
    wordClass: wordClassOf(folded),
  };
}

const JOINTS = new RegExp(
  [
    String.raw`(?<=[\p{L}#.)]:)(?=[^/:])`,
    String.raw`(?<=\p{L})(?=#)|(?<=#)(?=[\p{L}\d])`,
    String.raw`(?<=[\p{L}\d.])(?=\()|(?<=\))(?=[\p{L}\d])`,
    String.raw`(?<=\p{L}[,;])(?=[\p{L}\d])`,
    String.raw`(?<=\p{L}{4})(?=\p{Sc}?\d[\d,]{0,12}[.,]\d\d$)`,
    String.raw`(?<=\b[Nn][Oo]\.)(?=\d)`,
    String.raw`(?<=[^|])(?=\|)|(?<=\|)(?=[^|])|(?<=[^_])(?=__)|(?<=__)(?=[^_])`,
    // Scripts that put no spaces between words.
    String.raw`(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]：)|(?<=[、。，])`,
  ].join("|"),
  "u",
);
const DATE_INSIDE =
  /((?<!\d)(?:(?:19|20)\d\d[-/.]\d\d[-/.]\d\d|\d\d?[-/.]\d\d?[-/.](?:(?:19|20)\d\d(?!:)|\d\d(?=\D|$|\d\d:))))/;

function cutAtDates(text: string): string[] {
  const parts = text.split(DATE_INSIDE);
  const worthCutting = parts.some((part, i) => i % 2 === 0 && /[\p{L}\d]/u.test(part)) || parts.length > 3;
  return worthCutting && parts.every((part, i) => i % 2 === 0 || readDate(part)) ? parts.filter(Boolean) : [text];
}

const known = new LRUCache<string, Term[]>({ max: 50_000 });

/** Cuts a word where a caption, a bracket or a date is stuck to its neighbour: `Date:1/2/20-1/9/20` is four terms. */
export function termsOf(word: string): Term[] {
  let terms = known.get(word);
  if (!terms) {
    terms = (/^[A-Za-z]+$/.test(word) ? [word] : word.split(JOINTS).flatMap(cutAtDates)).map(termOf);
    known.set(word, terms);
  }
  return terms;
}
