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
  /** Only the meaning of its words parts it from the text after it, which may just as well go on with a heading. */
  runsOn?: boolean;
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

const MOST_WORDS_BEFORE_TEXT = 3;

/** “Cashier Ann Lee”, “Ship via Parcel Post”, “Sample type - Serum”: a caption that needs no colon before its text. */
function captionBeforeText(doc: TokenizedDoc, { first, last, isProse }: Phrase): Caption | undefined {
  if (isProse || last > first + MOST_WORDS || doc.tokens[first].term.isLowerCase) return undefined;
  for (let end = Math.min(last, first + MOST_WORDS_BEFORE_TEXT) - 1; end >= first; end--) {
    const [sense, rest] = [senseOf(doc, { first, last: end }), trimmed(doc, { first: end + 1, last })];
    const isWhole = senseOf(doc, { first: end, last: end }).known === 1 || doc.tokens[end].term.isLowerCase;
    if (!rest || doc.tokens[rest.first].term.isLowerCase || !doc.tokens[end].term.isWord) continue;
    if (/^(?:of|and|for|to|de)$/.test(doc.tokens[rest.first].term.folded)) continue;
    const hasDash = /^[-–—]$/.test(doc.tokens[end + 1].term.text) && sense.known > 0;
    if (!hasDash && !(sense.known === 1 && isWhole && senseOf(doc, rest).known < 1)) continue;
    const isRole = sense.concepts.some((concept) => concept === "name" || CONCEPTS[concept].hints === "person");
    const isName = isRole && senseOf(doc, rest).concepts.length === 0;
    return { first, last: end, ...sense, hasColon: false, runsOn: !isName, rest };
  }
  return undefined;
}

/** Where a phrase's words begin, past the number or letter of a form's box: “2 Federal income tax”, “b Employer”. */
function pastBoxNumber(doc: TokenizedDoc, { first, last }: Phrase): number {
  const isNumbered = last > first && /^\(?(?:\d{1,2}[a-z]?|[a-z])[.)]?$/.test(doc.tokens[first].term.text);
  return first + Number(isNumbered && /^\p{Lu}\p{L}/u.test(doc.tokens[first + 1].term.text));
}

function findCaptions(doc: TokenizedDoc, phrase: Phrase): Caption[] {
  const figures = figuresAt(doc);
  const { covers } = kindsAt(doc);
  // A rate or a day is often part of a caption: “VAT 19%”, “Balance on Jan 11”.
  const isValue = (at: number) => figures[at] !== undefined && !["percent", "day"].includes(figures[at].shape);
  const captions: Caption[] = [];
  const start = pastBoxNumber(doc, phrase);
  let first = start;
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
      const isMidPhrase = run.first > start && (isEnd || sense.known < 1);
      if (isInValue || isName || isLoose || isMidPhrase || phrase.isProse || addressTokens(doc).has(last)) continue;
    }
    captions.push({ ...run, ...sense, hasColon });
  }
  const isUndivided = captions.every(({ hasColon, last }) => !hasColon && last === phrase.last);
  const opening = isUndivided && !addressTokens(doc).has(phrase.last) && captionBeforeText(doc, phrase);
  if (opening && !opening.runsOn) return [opening];
  const withRests = captions.map((caption, index) => {
    const last = (captions[index + 1]?.first ?? phrase.last + 1) - 1;
    return { ...caption, rest: trimmed(doc, { first: caption.last + 1, last }) };
  });
  return opening ? [...withRests, opening] : withRests;
}

/** Words before a colon or a figure, or a few words by themselves. Only a value beside them proves them a caption. */
export const possibleCaptionsOf = (doc: TokenizedDoc, phrase: Phrase): Caption[] =>
  remember(doc, `captions at ${phrase.first}`, () => findCaptions(doc, phrase));

/** Those that are clear enough to say how the phrases around them are read. */
export const captionsOf = (doc: TokenizedDoc, phrase: Phrase): Caption[] =>
  possibleCaptionsOf(doc, phrase).filter(({ runsOn }) => !runsOn);

/** Whether a phrase begins with what is surely a caption, and so is no other caption's value. */
export function opensWithCaption(doc: TokenizedDoc, phrase: Phrase): boolean {
  const [caption] = captionsOf(doc, phrase);
  if (caption?.first !== pastBoxNumber(doc, phrase)) return false;
  const isBox = caption.first > phrase.first && caption.known > 0 && !caption.rest;
  return (
    caption.hasColon || isBox || (caption.known === 1 && (!caption.rest || caption.concepts.includes("identifier")))
  );
}
