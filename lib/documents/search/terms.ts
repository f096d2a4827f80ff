import { stemmer } from "stemmer";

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

/** An address is found by what it is, though that word is not printed beside it. */
const withKinds = (text: string) =>
  text.replace(/(?<=\w)@(?=[\w-]{1,63}\.\w)/g, " email address ").replace(/https?:\/\/|\bwww\./g, " website address ");

/** The words of a text that carry meaning, without case, accents or endings. */
export function termsOf(text: string): string[] {
  const plain = withKinds(text)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|['’]s\b/g, "")
    .toLowerCase();
  return (plain.match(TOKEN) ?? []).filter((word) => !EMPTY_WORDS.has(word)).map(stemmer);
}

/** Each term with the next, so that a phrase counts for more than its words apart. */
export const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, index) => `${terms[index]} ${term}`);
