import { heightOf, sourceOf } from "@/lib/documents/geometry";
import type { Source } from "@/lib/documents/page";
import type { PrintedDate } from "@/lib/values/dates";
import type { PrintedNumber } from "@/lib/values/numbers";
import type { Token, TokenizedDoc } from "./tokenized-doc";

/**
 * What beside a number may make it negative. A `dash` could also part it from its caption, and an `aside` is in brackets
 * that could hold a remark.
 */
export const SIGN_MARKS = ["minus", "brackets", "dash", "aside", "CR", "DR"] as const;
export type SignMark = (typeof SIGN_MARKS)[number];

export type ParsedNumber = {
  /** As it reads with no labels to go by. */
  number: PrintedNumber;
  unit?: string;
  sign?: SignMark;
  /** The longer number that it may be a part of, as `234,56` is of `1 234,56`. */
  partOf?: string;
};

/** A run of tokens that could be a value. */
export type Span = {
  first: number;
  last: number;
  /** At the end of a phrase it goes on in the phrase below, not in the next one along. */
  down: boolean;
  /** What it says, where that is more than its text. */
  parsed?: { date: PrintedDate } | ParsedNumber;
  /** What it means, to a kind of field that reads it by itself. */
  meaning?: string;
};

/** A gap that cuts a phrase, but may be no more than a wide space. */
export const NARROW_GAP = 1.8;

/** In heights of the text. */
export function gapBetween(left: Token, right: Token): number {
  const { width, height } = left.phrase.line.page;
  return ((right.x0 - left.x1) * width) / (heightOf(right) * height);
}

/** The token that follows in a span, or -1. */
export function tokenAfter({ tokens }: TokenizedDoc, index: number, down: boolean): number {
  const { phrase } = tokens[index];
  if (down && index === phrase.last) return phrase.below?.first ?? -1;
  return tokens[index + 1]?.phrase.line.page === phrase.line.page ? index + 1 : -1;
}

const LONGEST_WALK = 60;

/** The span, going whichever way leads from its first token to its last. None if neither does, as across pages. */
export function walkable<Some extends Span>(doc: TokenizedDoc, span: Some): Some[] {
  const arrives = (down: boolean) => {
    let at = span.first;
    for (let steps = 0; at >= 0 && at !== span.last && steps < LONGEST_WALK; steps++) at = tokenAfter(doc, at, down);
    return at === span.last;
  };
  const down = [span.down, !span.down].find(arrives);
  return down === undefined ? [] : [{ ...span, down }];
}

export function tokensIn(doc: TokenizedDoc, { first, last, down }: Span): Token[] {
  const tokens = [doc.tokens[first]];
  for (let at = first; at !== last; tokens.push(doc.tokens[at])) at = tokenAfter(doc, at, down);
  return tokens;
}

export function foldedText(doc: TokenizedDoc, span: Span): string {
  let text = "";
  for (const { term } of tokensIn(doc, span)) text += term.folded;
  return text;
}

/** The text as printed, with its line breaks, less the punctuation around it. Brackets stay paired. */
export function spanText(doc: TokenizedDoc, span: Span): string {
  const tokens = tokensIn(doc, span);
  let text = "";
  for (const [i, { term, glued, phrase }] of tokens.entries()) {
    text += (i === 0 || glued ? "" : phrase.line === tokens[i - 1].phrase.line ? " " : "\n") + term.text;
  }
  const { lead } = tokens[0].term;
  const { trail } = tokens[tokens.length - 1].term;
  const inner = text.slice(lead.length, text.length - trail.length);
  const opens = lead.endsWith("(") && /^[^(]*\)/.test(inner);
  const closing = inner.lastIndexOf("(") > inner.lastIndexOf(")") ? trail.slice(0, trail.indexOf(")") + 1) : "";
  return (opens ? "(" : "") + inner + closing;
}

export const spanSource = (doc: TokenizedDoc, span: Span): Source =>
  sourceOf(doc.tokens[span.first].phrase.line.page, tokensIn(doc, span));
