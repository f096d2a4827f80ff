import { widthOf } from "@/lib/documents/geometry";

import type { Box, Page, Word } from "@/lib/documents/page";
import { wordsAsRead } from "@/lib/documents/page-text";
import { phrasesOn } from "@/lib/documents/phrases";
import { isPlainWord, type Term, termsOf } from "./terms";
import { joinedAtWideSpaces } from "./wide-letters";

export type Token = Box & {
  term: Term;
  /** Its place in the document's tokens. */
  index: number;
  /** No space stands between it and the token before. */
  glued: boolean;
  confidence: number;
  /** The places in its text of the characters that OCR was unsure of, if there are any. */
  doubts: number[] | undefined;
  phrase: Phrase;
};

/** The tokens of one of the page's phrases. */
export type Phrase = Box & {
  first: number;
  last: number;
  line: Line;
  /** The nearest phrases that share some of its width, if they are close. */
  above: Phrase | null;
  below: Phrase | null;
  /** Part of a paragraph, where a line's end means nothing. */
  isProse: boolean;
};

export type Line = {
  /** Its place in the document's lines, and among its page's. */
  index: number;
  onPage: number;
  page: Page;
  pageIndex: number;
  phrases: Phrase[];
};

/** A document's words, cut and linked for learning. */
export type TokenizedDoc = {
  pages: Page[];
  lines: Line[];
  tokens: Token[];
  /** The median height of a token. */
  textHeight: number;
  memory: Map<string, unknown>;
};

/** In heights of the text. */
const NEAR_LINES = 3.2;

function doubtsWithin({ doubts }: Word, offset: number, { text }: Term): number[] | undefined {
  const own = doubts?.map((at) => at - offset).filter((at) => at >= 0 && at < text.length);
  return own?.length ? own : undefined;
}

function addRun({ tokens }: TokenizedDoc, line: Line, run: readonly Word[]): void {
  let phrase: Phrase | undefined;
  // What is struck out no longer counts.
  for (const word of run.filter(({ struck }) => !struck)) {
    const { y0, y1, confidence } = word;
    const letterWidth = widthOf(word) / word.text.length;
    let x0 = word.x0;
    let glued = false;
    let offset = 0;
    for (const term of termsOf(word.text)) {
      const x1 = x0 + letterWidth * term.text.length;
      if (term.text === "|") phrase = undefined;
      else {
        const index = tokens.length;
        if (!phrase) {
          phrase = { x0, y0, x1, y1, first: index, last: index, line, above: null, below: null, isProse: false };
          line.phrases.push(phrase);
        }
        phrase.last = index;
        phrase.x0 = Math.min(phrase.x0, x0);
        phrase.x1 = Math.max(phrase.x1, x1);
        phrase.y0 = Math.min(phrase.y0, y0);
        phrase.y1 = Math.max(phrase.y1, y1);
        tokens.push({
          x0,
          y0,
          x1,
          y1,
          term,
          index,
          glued,
          confidence,
          doubts: doubtsWithin(word, offset, term),
          phrase,
        });
      }
      x0 = x1;
      offset += term.text.length;
      glued = term.text !== "|";
    }
  }
}

/** The nearest phrase up (-1) or down (1) the page that shares some of a box's width, within so many text heights. */
export function phraseBeyond(
  doc: TokenizedDoc,
  from: Phrase,
  box: Box,
  step: 1 | -1,
  reach = NEAR_LINES,
): Phrase | null {
  const limit = reach * Math.max(from.y1 - from.y0, doc.textHeight);
  for (let at = from.line.index + step; doc.lines[at]?.page === from.line.page; at += step) {
    const { phrases } = doc.lines[at];
    if (Math.abs(phrases[0].y0 - from.y0) > limit) break;
    for (const phrase of phrases) if (phrase.x1 > box.x0 && phrase.x0 < box.x1) return phrase;
  }
  return null;
}

function link(doc: TokenizedDoc, phrase: Phrase): void {
  phrase.above = phraseBeyond(doc, phrase, phrase, -1);
  phrase.below = phraseBeyond(doc, phrase, phrase, 1);
  let plain = 0;
  for (let at = phrase.first; at <= phrase.last; at++) if (isPlainWord(doc.tokens[at].term)) plain++;
  const { above } = phrase;
  const wraps = above?.isProse === true && above.x1 - above.x0 > 0.6 && phrase.y0 - above.y1 < doc.textHeight;
  phrase.isProse = wraps || (phrase.last - phrase.first >= 8 && plain >= 4);
}

function buildDoc(pages: Page[]): TokenizedDoc {
  const doc: TokenizedDoc = { pages: [...pages], lines: [], tokens: [], textHeight: 0, memory: new Map() };
  for (const [pageIndex, page] of pages.entries()) {
    for (const [onPage, phrases] of phrasesOn(page).entries()) {
      const line: Line = { index: doc.lines.length, onPage, page, pageIndex, phrases: [] };
      for (const words of joinedAtWideSpaces(page, phrases)) addRun(doc, line, wordsAsRead(words));
      if (line.phrases.length > 0) doc.lines.push(line);
    }
  }
  const heights = new Float32Array(doc.tokens.map(({ y0, y1 }) => y1 - y0)).sort();
  doc.textHeight = heights[heights.length >> 1] || 0.01;
  for (const line of doc.lines) for (const phrase of line.phrases) link(doc, phrase);
  return doc;
}

const docs = new WeakMap<Page, TokenizedDoc[]>();

/** The same document for the same page objects, for as long as they live. */
export function tokenize(pages: Page[]): TokenizedDoc {
  if (pages.length === 0) return buildDoc(pages);
  const known = docs.get(pages[0]) ?? [];
  const same = known.find((doc) => doc.pages.length === pages.length && doc.pages.every((p, i) => p === pages[i]));
  if (same) return same;
  const doc = buildDoc(pages);
  docs.set(pages[0], [...known, doc]);
  return doc;
}

/** Works something out once for a document. A key must always name the same type of thing. */
export function remember<T>(doc: TokenizedDoc, key: string, work: () => T): T {
  const known = doc.memory.get(key);
  if (known !== undefined) return known as T;
  const value = work();
  doc.memory.set(key, value);
  return value;
}
