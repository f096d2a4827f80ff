import { RIGHT_TO_LEFT } from "@/lib/documents/page-text";
import { CONCEPTS, type Concept, isEnglishText, isParty, plainWord, unitsIn } from "@/lib/learning/lexicon/lexicon";
import { hashText } from "@/lib/learning/ranker/query";
import { type FieldFeature, fieldFeature } from "@/lib/learning/registry/registry";
import type { Term } from "@/lib/learning/spans/terms";
import { type Phrase, remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { type Captions, captionsOf, tokensNear } from "./captions";

const plainOf = ({ hasDigit, core, text, folded }: Term): string =>
  hasDigit ? "" : /^[A-Za-z]+$/.test(core) ? folded : plainWord(core || text);
const NONE: Concept[] = [];
const TOKENS_FOR_LANGUAGE = 400;

/** What each token means. The words of a phrase such as “Bill To” all mean what it does. */
export const conceptsAt = (doc: TokenizedDoc): Concept[][] =>
  remember(doc, "concepts", () => {
    const words = doc.tokens.map(({ term }) => plainOf(term));
    const isEnglish = isEnglishText(words.slice(0, TOKENS_FOR_LANGUAGE));
    const all = words.map(() => NONE);
    for (const { first, last } of doc.lines.flatMap(({ phrases }) => phrases)) {
      for (const { at, length, concepts } of unitsIn(words.slice(first, last + 1), isEnglish))
        all.fill(concepts, first + at, first + at + length);
    }
    return all;
  });

/** A token's captions. In a script that runs from right to left, the one beside it stands on its right. */
export function captionsAsRead(doc: TokenizedDoc, index: number): Captions {
  const captions = captionsOf(doc, index);
  const { phrase } = doc.tokens[index];
  const next = index === phrase.first ? doc.tokens[phrase.last + 1] : undefined;
  if (next?.phrase.line !== phrase.line || !RIGHT_TO_LEFT.test(next.term.text)) return captions;
  return { ...captions, left: tokensNear(doc, next.phrase, 0).filter(({ term }) => term.isWord), skipped: 0 };
}

/** Words that head a value's block, so many lines up. */
export type Heading = { tokens: Token[]; depth: number; party: Concept | undefined };

const HEADING = { words: 4, depth: 8, reach: 0.25 };

function readHeading(doc: TokenizedDoc, phrase: Phrase): Heading | null {
  if (phrase.isProse) return null;
  const opening = doc.tokens.slice(phrase.first, Math.min(phrase.last + 1, phrase.first + HEADING.words + 1));
  const colon = opening.findIndex(({ term }) => term.trail.endsWith(":"));
  const tokens = colon >= 0 ? opening.slice(0, colon + 1) : opening;
  if ((colon < 0 && tokens.length > HEADING.words) || tokens.some(({ term }) => term.hasDigit)) return null;
  const meanings = tokens.map(({ index }) => conceptsAt(doc)[index]);
  const concepts = meanings.flat();
  // “Customer No.” captions a value, and “Acme Company” is one.
  const isCaption = concepts.some((concept) => /code|date|money/.test(CONCEPTS[concept].holds ?? ""));
  const party = isCaption || (colon < 0 && meanings[0].length === 0) ? undefined : concepts.find(isParty);
  return isCaption ? null : { tokens, depth: 0, party };
}

function headingIn(doc: TokenizedDoc, phrase: Phrase): Heading | null {
  const known = remember(doc, "own headings", () => new Map<Phrase, Heading | null>());
  if (!known.has(phrase)) known.set(phrase, readHeading(doc, phrase));
  return known.get(phrase) ?? null;
}

/** The headings over and beside a phrase's block, nearest first, as far as the first that names a party. */
export function headingsOver(doc: TokenizedDoc, phrase: Phrase): Heading[] {
  const known = remember(doc, "headings", () => new Map<Phrase, Heading[]>());
  let headings = known.get(phrase);
  if (!headings) {
    headings = [];
    for (let at: Phrase | null = phrase, depth = 0; at && depth <= HEADING.depth && !headings.at(-1)?.party; depth++) {
      const left: Phrase | undefined = doc.tokens[at.first - 1]?.phrase;
      const isBeside: boolean = left?.line === at.line && at.x0 - left.x1 < HEADING.reach;
      const own = headingIn(doc, at);
      // A phrase of a few words heads only what follows it.
      const isWhole = own?.tokens.at(-1)?.index === phrase.last;
      for (const heading of [isWhole ? null : own, isBeside && !own?.party ? headingIn(doc, left) : null])
        if (heading) headings.push({ tokens: heading.tokens, depth, party: heading.party });
      at = at.above ?? (isBeside ? left.above : null);
    }
    known.set(phrase, headings);
  }
  return headings;
}

function pushConcepts(doc: TokenizedDoc, name: FieldFeature, tokens: Token[], features: number[]): boolean {
  if (tokens.length === 0) return false;
  const concepts = conceptsAt(doc);
  const from = features.length;
  for (const { index } of tokens) {
    for (const concept of concepts[index]) {
      const feature = fieldFeature(name, hashText(concept));
      if (!features.includes(feature, from)) features.push(feature);
    }
  }
  return features.length > from;
}

const WORDS_ON_LINE = 8;

/** What the words before a value and over it mean, whichever they are and in whatever language. */
export function pushCaptionMeanings(doc: TokenizedDoc, index: number, features: number[]): void {
  const { phrase } = doc.tokens[index];
  const { left, skipped, above } = captionsAsRead(doc, index);
  const isBeside = skipped <= 1 && pushConcepts(doc, "means.caption", left, features);
  const isOver =
    !above.some(({ term }) => term.hasDigit) &&
    pushConcepts(doc, isBeside ? "means.above" : "means.caption", above, features);
  features.push(fieldFeature("means.where", isBeside ? Math.min(skipped, 1) : isOver ? 2 : 3));
  if (phrase.isProse) return;
  const start = Math.max(phrase.line.phrases[0].first, index - WORDS_ON_LINE);
  pushConcepts(
    doc,
    "means.onLine",
    doc.tokens.slice(start, isBeside ? Math.min(left[0].index, index) : index),
    features,
  );
  const party = headingsOver(doc, phrase).at(-1)?.party;
  if (party) features.push(fieldFeature("means.party", hashText(party)));
}

/** What a value's own words mean, and the word after it. A value is seldom made of the words of captions. */
export function pushValueMeanings(doc: TokenizedDoc, tokens: Token[], features: number[]): void {
  const concepts = conceptsAt(doc);
  const last = tokens[tokens.length - 1];
  if (last.index < last.phrase.last) pushConcepts(doc, "means.after", [doc.tokens[last.index + 1]], features);
  if (!pushConcepts(doc, "means.value", tokens, features)) return;
  const isKnown = ({ index, term }: Token) => concepts[index].length > 0 || term.folded.length < 3;
  features.push(
    fieldFeature("means.words", tokens.every(isKnown) ? 0 : isKnown(tokens[0]) ? 1 : isKnown(last) ? 2 : 3),
  );
}
