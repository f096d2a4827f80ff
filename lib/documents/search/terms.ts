import { stemmer } from "stemmer";
import { foldForSearch } from "./fold";

/** Words that say how a question is asked, not what it is about. */
const EMPTY_WORDS = new Set(
  `a about according all an and answer any are as at be been by can could did do does document for from give had has have
   how i if in into is it its list many me mention mentioned much my of on or page pages please should show shown tell
   than that the their them there these they this those to was we were what when where which who whom whose why will
   with would you your`.split(/\s+/),
);

/** Each Chinese or Japanese character stands alone, as those scripts have no spaces. */
const TOKEN =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\d+(?:[.,]\d+)*|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])\p{L}\p{M}*)+/gu;

/** `44 538` may be one number or two, so it is found as either. */
const SPACED_NUMBER = /(?<![\d.])[1-9]\d{0,2}(?: \d{3})+(?:\.\d+)?(?!\d)/g;

/** 1200.50 and 1200.5 are one term. */
const withoutLastZeros = (term: string) => (/^\d+\.\d+$/.test(term) ? term.replace(/\.?0+$/, "") : term);

/** The words of a text that carry meaning, without case, accents or endings. */
export function termsOf(text: string): string[] {
  const plain = foldForSearch(text).replace(/'s\b/g, "");
  const joined = (plain.match(SPACED_NUMBER) ?? []).map((number) => number.replaceAll(" ", ""));
  return [...(plain.match(TOKEN) ?? []), ...joined]
    .filter((word) => !EMPTY_WORDS.has(word))
    .map((word) => stemmer(withoutLastZeros(word)));
}

/** Each term with the next, so that a phrase counts for more than its words apart. */
export const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, index) => `${terms[index]}+${term}`);
