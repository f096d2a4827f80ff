import { heightOf } from "@/lib/documents/geometry";
import { type Phrase, remember, type Token, type TokenizedDoc } from "./tokenized-doc";

/** A sentence of a paragraph, or a phrase that stands by itself. */
export type Passage = {
  tokens: Token[];
  /** In lower case, with straight quotation marks. */
  text: string;
  /** Its place among the document's sentences, or -1 if it is not in a paragraph. */
  sentence: number;
  /** The heading of its section, and of the part of that section which it is in. */
  headings: Passage[];
};

export type Passages = {
  all: Passage[];
  sentences: Passage[];
  /** By token: its passage, its place in that passage's tokens, and where it begins in that passage's text. */
  passageOf: Passage[];
  placeOf: Uint16Array;
  offsetOf: Uint32Array;
};

const NUMBERING = /^(?:\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{1,5})[.)]|\d{1,2}(?:\.\d{1,2})+|[•·▪◦*–-])$/i;
const DIVISION = /^(?:section|article|artikel|art|clause|item|chapter|§)\.?$/i;
const ABBREVIATION =
  /^(?:\p{L}|(?:\p{L}{1,2}\.)+\p{L}|inc|corp|co|ltd|no|nos|nr|mr|mrs|ms|dr|prof|jr|sr|st|ave|blvd|sec|art|vs|approx|bzw|ca|jan|feb|aug|sept?|oct|nov|dec)$/iu;
const OPENER = /^(?:The|This|These|It|In|If|Each|Either|Neither|Any|All|We|You)$/;
/** In tokens. A sentence is cut at a semicolon once it is long, and anywhere once it is too long. */
const LENGTH = { long: 110, most: 220, heading: 10 };

const FULL_LINE = 8;
/** In heights of the text. */
const WIDEST_BLANK = 4;

const tokensOf = ({ tokens }: TokenizedDoc, { first, last }: Phrase) => tokens.slice(first, last + 1);

/** How many tokens at the start of some words only number them, as "Section 4.1" and "(b)" do. */
export function numberingOf([first, second]: Token[]): number {
  if (second && DIVISION.test(first.term.text) && /^[\dIVX.]+$/.test(second.term.core)) return 2;
  return NUMBERING.test(first.term.text) ? 1 : 0;
}

/** The phrase in which a paragraph goes on: along the line, in its own column, or on the next page. */
function phraseAfter(doc: TokenizedDoc, phrase: Phrase): Phrase | undefined {
  const { line, below, isProse } = phrase;
  const beside = line.phrases[line.phrases.indexOf(phrase) + 1];
  const own = tokensOf(doc, phrase);
  if (beside && numberingOf(own) === own.length) return beside;
  // A blank that is left to be filled in cuts a line of a paragraph into short phrases.
  const endsProse =
    line.phrases[0].isProse && phrase.x0 - doc.tokens[phrase.first - 1]?.x1 < WIDEST_BLANK * heightOf(phrase);
  if (beside && (isProse || beside.isProse || endsProse)) {
    const areColumns = isProse && beside.isProse && below !== beside.below;
    if (!areColumns && beside.x0 - phrase.x1 < WIDEST_BLANK * heightOf(phrase)) return beside;
  }
  if (!isProse && !endsProse && !phrase.above?.isProse) return undefined;
  const { trail, core, isLowerCase } = own[own.length - 1].term;
  const isClosed = /[.!?]/.test(trail) && !(trail.startsWith(".") && ABBREVIATION.test(core));
  if (isClosed || (!isProse && !isLowerCase && own.length < FULL_LINE)) return undefined;
  const goesOn = (next: Phrase) => doc.tokens[next.first].term.isLowerCase;
  if (below) {
    const words = tokensOf(doc, below);
    if (numberingOf(words) > 0 && /^[\dA-Z]/.test(words[0].term.text) && trail !== "") return undefined;
    const isClose = below.y0 - phrase.y1 < 1.2 * heightOf(phrase) && words.some(({ term }) => term.folded !== "");
    if (below.isProse || goesOn(below) || (trail.endsWith(":") ? numberingOf(words) > 0 : isClose)) return below;
  }
  // Past a page's number, a footer or an underline.
  const next = doc.lines.slice(line.index + 1, line.index + 6).find(({ phrases }) => phrases[0].isProse)?.phrases[0];
  return next && goesOn(next) ? next : undefined;
}

function endsSentence({ term }: Token, next: Token, length: number): boolean {
  if (length >= LENGTH.most || (length >= LENGTH.long && term.trail.includes(";"))) return true;
  if (!/[.!?。]["”’)]*$/.test(term.trail) || next.term.isLowerCase) return false;
  return !ABBREVIATION.test(term.core) || term.trail.length > 1
    ? !/^\(?["“]/.test(next.term.lead) || term.core.length > 4
    : OPENER.test(next.term.text);
}

const isHeading = (words: Token[]) =>
  words.length > 0 &&
  words.length <= LENGTH.heading &&
  /^\p{Lu}/u.test(words[0].term.core) &&
  words.filter(({ term }) => term.isLowerCase && term.core.length > 4).length <= (words.length <= 3 ? 1 : 0);

/** Cuts a paragraph into sentences. A heading that is run in with the first of them comes apart from it. */
function sentencesOf(tokens: Token[]): Token[][] {
  const numbering = numberingOf(tokens);
  const sentences: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    const length = sentences[sentences.length - 1].push(token);
    const next = tokens[at + 1];
    if (!next || at < numbering) continue;
    const endsHeading =
      numbering > 0 &&
      sentences.length === 1 &&
      (token.term.trail === ":" || (next.phrase !== token.phrase && !token.phrase.isProse)) &&
      isHeading(sentences[0].slice(numbering));
    if (endsHeading || endsSentence(token, next, length)) sentences.push([]);
  }
  return sentences;
}

function addPassage({ all, passageOf, placeOf, offsetOf }: Passages, tokens: Token[], headings: Passage[]): Passage {
  const passage: Passage = { tokens, text: "", sentence: -1, headings };
  for (const [place, { term, index, glued }] of tokens.entries()) {
    if (place > 0 && (!glued || term.lead === "(")) passage.text += " ";
    passageOf[index] = passage;
    placeOf[index] = place;
    offsetOf[index] = passage.text.length;
    passage.text += term.text.toLowerCase();
  }
  passage.text = passage.text.replace(/[“”„«»]/g, '"').replaceAll("’", "'");
  all.push(passage);
  return passage;
}

function readPassages(doc: TokenizedDoc): Passages {
  const { length } = doc.tokens;
  const passages: Passages = {
    all: [],
    sentences: [],
    passageOf: new Array(length),
    placeOf: new Uint16Array(length),
    offsetOf: new Uint32Array(length),
  };
  const taken = new Set<Phrase>();
  let headings: Passage[] = [];
  for (const start of doc.lines.flatMap(({ phrases }) => phrases)) {
    const tokens: Token[] = [];
    for (let phrase: Phrase | undefined = start; phrase && !taken.has(phrase); phrase = phraseAfter(doc, phrase)) {
      taken.add(phrase);
      tokens.push(...tokensOf(doc, phrase));
    }
    if (tokens.length === 0) continue;
    // Beside another column, the section is the one above and not the one that was read last.
    if (start.above && start.line.phrases.filter(({ isProse }) => isProse).length > 1)
      headings = passages.passageOf[start.above.last]?.headings ?? headings;
    const isProse = tokens.some(({ phrase }) => phrase.isProse);
    const numbering = numberingOf(tokens);
    const opensSection =
      numbering > 0 && /^(?:\d+|[IVX]{2,})$/.test(tokens[numbering - 1].term.core) && tokens[0].term.lead === "";
    if (opensSection) headings = [];
    for (const [at, sentence] of (isProse ? sentencesOf(tokens) : [tokens]).entries()) {
      const words = sentence.slice(at === 0 ? numbering : 0);
      const isAlone = numbering > 0 || isProse || start.line.phrases.length === 1;
      const heads =
        at === 0 && isAlone && isHeading(words) && (numbering > 0 || !words.some(({ term }) => term.hasDigit));
      const passage = addPassage(passages, sentence, headings);
      if (heads)
        passage.headings = headings =
          opensSection || !(numbering || isProse) ? [passage] : [...headings.slice(0, 1), passage];
      else if (isProse) passage.sentence = passages.sentences.push(passage) - 1;
    }
  }
  return passages;
}

export const passagesOf = (doc: TokenizedDoc): Passages => remember(doc, "passages", () => readPassages(doc));

const FEWEST_SENTENCES = 2;

/** Whether a document is mostly paragraphs, as a contract, a letter or a report is, and no form. */
export const isMostlyProse = (doc: TokenizedDoc): boolean =>
  remember(doc, "mostly prose", () => {
    const { sentences } = passagesOf(doc);
    const words = sentences.reduce((count, { tokens }) => count + tokens.length, 0);
    return sentences.length >= FEWEST_SENTENCES && words >= 0.4 * doc.tokens.length;
  });
