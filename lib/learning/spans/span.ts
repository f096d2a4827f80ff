import { sourceOf } from "@/lib/documents/geometry";
import type { Source } from "@/lib/documents/page";
import type { PrintedDate } from "@/lib/values/dates";
import type { PrintedNumber } from "@/lib/values/numbers";
import type { Sheet, Token } from "./sheet";

/**
 * What beside a number may make it negative. A `dash` could also part it from its caption, and an `aside` is in brackets
 * that could hold a remark.
 */
export type SignMark = "minus" | "brackets" | "dash" | "aside" | "CR" | "DR";

export type NumberReading = {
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
  reading?: { date: PrintedDate } | NumberReading;
};

/** The token that follows in a span, or -1. */
export function tokenAfter({ tokens }: Sheet, index: number, down: boolean): number {
  const { phrase } = tokens[index];
  if (down && index === phrase.last) return phrase.below?.first ?? -1;
  return tokens[index + 1]?.phrase.line.page === phrase.line.page ? index + 1 : -1;
}

export function tokensIn(sheet: Sheet, { first, last, down }: Span): Token[] {
  const tokens = [sheet.tokens[first]];
  for (let at = first; at !== last; tokens.push(sheet.tokens[at])) at = tokenAfter(sheet, at, down);
  return tokens;
}

export function foldedText(sheet: Sheet, span: Span): string {
  let text = "";
  for (const { term } of tokensIn(sheet, span)) text += term.folded;
  return text;
}

/** The text as printed, with its line breaks, less the punctuation around it. Brackets stay paired. */
export function spanText(sheet: Sheet, span: Span): string {
  const tokens = tokensIn(sheet, span);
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

export const spanSource = (sheet: Sheet, span: Span): Source =>
  sourceOf(sheet.tokens[span.first].phrase.line.page, tokensIn(sheet, span));
