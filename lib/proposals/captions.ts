import { sumBy, uniq } from "es-toolkit";
import { CONCEPTS, type Concept, isEnglishText, plainWord, unitsIn } from "@/lib/learning/lexicon/lexicon";
import { kindsAt, maskOf } from "@/lib/learning/spans/entities/entities";
import { type Phrase, remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressTokens } from "./addresses";
import { figuresAt } from "./figures";

/** A run of tokens within one phrase. */
export type Run = { first: number; last: number };

/** Words that may name a value, with whatever follows them in their phrase. */
export type Caption = Run & {
  concepts: Concept[];
  /** The share of its words that the lexicon knows. */
  known: number;
  hasColon: boolean;
  rest?: Run;
};

const MOST_WORDS = 9;

export function senseOf(doc: TokenizedDoc, { first, last }: Run): Pick<Caption, "concepts" | "known"> {
  const isEnglish = remember(doc, "proposals: is English", () =>
    isEnglishText(doc.tokens.map(({ term }) => plainWord(term.core))),
  );
  const words = doc.tokens
    .slice(first, last + 1)
    .flatMap(({ term }) => (term.hasDigit ? [] : term.text.split(/[-/]|(?=#)/).map(plainWord)))
    .filter(Boolean);
  const units = unitsIn(words, isEnglish);
  const telling = units.filter(({ at, concepts }) => concepts.length > 0 || words[at].length > 3);
  return {
    concepts: uniq(units.flatMap(({ concepts }) => concepts)),
    known: sumBy(telling, ({ concepts }) => Number(concepts.length > 0)) / Math.max(1, telling.length),
  };
}

/** Without the dots and rules that lead to a value. Undefined if there is nothing else. */
export function trimmed({ tokens }: TokenizedDoc, { first, last }: Run): Run | undefined {
  const filled = tokens.slice(first, last + 1).filter(({ term }) => term.core !== "" || term.text === "%");
  return filled.length > 0 ? { first: filled[0].index, last: filled[filled.length - 1].index } : undefined;
}

/** In right-to-left writing a colon may come out before its word. */
const COLON = /[:：][._-]*$|^:\p{L}/u;

/** “Cashier Ann Lee”: a person's role needs no colon before the name. */
function roleBeforeName(doc: TokenizedDoc, { first, last, isProse }: Phrase): Caption | undefined {
  if (isProse || last === first || last > first + 4 || doc.tokens[first + 1].term.isLowerCase) return undefined;
  const sense = senseOf(doc, { first, last: first });
  const isRole = sense.concepts.some((concept) => concept === "name" || CONCEPTS[concept].hints === "person");
  const isName = isRole && senseOf(doc, { first: first + 1, last }).concepts.length === 0;
  return isName ? { first, last: first, ...sense, hasColon: false } : undefined;
}

function findCaptions(doc: TokenizedDoc, phrase: Phrase): Caption[] {
  const figures = figuresAt(doc);
  const { covers } = kindsAt(doc);
  // A rate is often part of a caption: “VAT 19%”.
  const isValue = (at: number) => figures[at] !== undefined && figures[at].shape !== "percent";
  const captions: Caption[] = [];
  let first = phrase.first;
  for (let last = first; last <= phrase.last; last++) {
    const hasColon = COLON.test(doc.tokens[last].term.text);
    const isNumbered = hasColon && last > first && figures[last]?.shape === "number";
    if (isValue(last) && !isNumbered) {
      first = last + 1;
      continue;
    }
    const isEnd = !trimmed(doc, { first: last + 1, last: phrase.last });
    if (!hasColon && !isEnd && !isValue(last + 1)) continue;
    if (!hasColon && last < phrase.last && COLON.test(doc.tokens[last + 1].term.text)) continue;
    const before = captions.at(-1);
    const isInValue = before?.hasColon && before.last === first - 1;
    // In “Name: Ann Lee Date of birth:” only the words that are known tell where the second caption starts.
    if (isInValue && hasColon) {
      const isKnown = (from: number) => senseOf(doc, { first: from, last }).known === 1;
      const starts = [3, 2, 1].map((more) => last - more).filter((at) => at > first);
      first = starts.find((at) => isKnown(at) && senseOf(doc, { first: at, last: at }).known === 1) ?? last;
    }
    while (first < last && !doc.tokens[first].term.isWord) first++;
    const run = { first, last };
    first = last + 1;
    const words = doc.tokens.slice(run.first, last + 1);
    if (words.length > MOST_WORDS || !/\p{L}.*\p{L}|\p{Lo}/u.test(words.map(({ term }) => term.core).join("")))
      continue;
    const sense = senseOf(doc, run);
    if (!hasColon) {
      const isName = (covers[last] & maskOf(["person", "organization"])) !== 0 && sense.known < 1;
      const isLoose = words[0].term.isLowerCase && sense.known < 1;
      const isMidPhrase = run.first > phrase.first && (isEnd || sense.known < 1);
      if (isInValue || isName || isLoose || isMidPhrase || phrase.isProse || addressTokens(doc).has(last)) continue;
    }
    captions.push({ ...run, ...sense, hasColon });
  }
  const role = captions.every(({ hasColon, last }) => !hasColon && last === phrase.last) && roleBeforeName(doc, phrase);
  if (role) return [{ ...role, rest: { first: role.last + 1, last: phrase.last } }];
  return captions.map((caption, index) => {
    const last = (captions[index + 1]?.first ?? phrase.last + 1) - 1;
    return { ...caption, rest: trimmed(doc, { first: caption.last + 1, last }) };
  });
}

/** Words before a colon or a figure, or a few words by themselves. Only a value beside them proves them a caption. */
export const captionsOf = (doc: TokenizedDoc, phrase: Phrase): Caption[] =>
  remember(doc, `captions at ${phrase.first}`, () => findCaptions(doc, phrase));

/** Whether a phrase begins with what is surely a caption, and so is no other caption's value. */
export function opensWithCaption(doc: TokenizedDoc, phrase: Phrase): boolean {
  const [caption] = captionsOf(doc, phrase);
  if (caption?.first !== phrase.first) return false;
  return caption.hasColon || (caption.known === 1 && (!caption.rest || caption.concepts.includes("identifier")));
}
