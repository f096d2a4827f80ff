import { gapBetween, NARROW_GAP, type Span, tokenAfter } from "./span";
import { isPlainWord } from "./terms";
import type { Token, TokenizedDoc } from "./tokenized-doc";

/** Whether OCR may have made two phrases of one, as it does where a space is as wide as a letter is high. */
const isWideSpace = (left: Token, right: Token) =>
  left.phrase.line === right.phrase.line &&
  left.phrase.line.page.readBy === "ocr" &&
  gapBetween(left, right) < NARROW_GAP;

/** Single words with a digit in them, and short runs that hold one: `A-1042`, `DE 12 345`. */
export function codeSpans(
  { tokens }: TokenizedDoc,
  { words: most, loose }: { words: number; loose?: boolean },
): Span[] {
  const spans: Span[] = [];
  for (const { index: first, term } of tokens) {
    if (term.folded === "") continue;
    let hasDigit = false;
    for (let last = first, words = 0; last < tokens.length; last++) {
      const isCut = last > first && tokens[last].phrase !== tokens[last - 1].phrase;
      if (isCut && !(loose && isWideSpace(tokens[last - 1], tokens[last]))) break;
      if (last === first || !tokens[last].glued) words++;
      if (words > most) break;
      hasDigit ||= tokens[last].term.hasDigit;
      if (hasDigit && tokens[last].term.folded !== "") spans.push({ first, last, down: false });
    }
  }
  return spans;
}

export type TextLimits = {
  tokens: number;
  lines: number;
  /** Whether a value in a paragraph may begin or end with a word in lower case. */
  lowerCase: boolean;
  /** Whether a value may run across any number of wide spaces. */
  loose?: boolean;
};

/** A span may begin and end anywhere only while it is this short; a longer one runs from one break to another. */
const FREE_TOKENS = 10;
/** The limit for a field of short values. Those never run across a gap and then on to the next line. */
export const SHORT_TOKENS = 12;

/**
 * Runs of words: any part of a phrase or a sentence, phrases stacked in a block, and phrases side by side on
 * consecutive lines.
 */
export function textSpans(doc: TokenizedDoc, limits: TextLimits): Span[] {
  const { tokens } = doc;
  const spans: Span[] = [];
  const canBound = ({ term, phrase }: Token) =>
    term.folded !== "" && (limits.lowerCase || !phrase.isProse || !isPlainWord(term));
  const breaksAfter = ({ index, phrase, term }: Token) =>
    index === phrase.last || term.trail !== "" || tokens[index + 1].term.folded === "";

  const walk = (start: Token, down: boolean, opens: boolean) => {
    let [lines, gaps, spaces, lowerCase] = [1, 0, 0, 0];
    for (let token = start, count = 1; count <= limits.tokens; count++) {
      lowerCase = isPlainWord(token.term) ? lowerCase + 1 : 0;
      if (lowerCase > 2 && token.phrase.isProse && !limits.lowerCase) return;
      const free = count <= FREE_TOKENS && gaps === 0 && (lines === 1 || start.phrase.isProse);
      if (!free && !opens) return;
      // Until it crosses a gap, the walk along the line meets the same spans as the walk down.
      if ((down || gaps > 0) && canBound(token) && (free || breaksAfter(token))) {
        spans.push({ first: start.index, last: token.index, down });
      }
      const next = tokens[tokenAfter(doc, token.index, down)];
      if (!next) return;
      if (next.phrase.line !== token.phrase.line) lines++;
      else if (next.phrase !== token.phrase) {
        gaps++;
        if (limits.loose && isWideSpace(token, next)) spaces++;
      }
      if (lines > (start.phrase.isProse ? Math.max(2, limits.lines) : limits.lines) || gaps - spaces > 2) return;
      if (!down && lines > 1 && start.phrase !== start.phrase.line.phrases[0]) return;
      if (!down && lines > 1 && limits.tokens <= SHORT_TOKENS) return;
      token = next;
    }
  };

  for (const token of tokens) {
    if (!canBound(token)) continue;
    const opens = token.index === token.phrase.first || breaksAfter(tokens[token.index - 1]);
    walk(token, true, opens);
    const isOpening =
      limits.loose && token.phrase === token.phrase.line.phrases[0] && token.phrase.line.page.readBy === "ocr";
    if (opens && (token.phrase.line.phrases.length <= 4 || isOpening)) walk(token, false, opens);
  }
  return spans;
}
