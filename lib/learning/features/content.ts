import { rarityOf } from "@/lib/documents/english-words";
import { hashText } from "@/lib/learning/ranker/question";
import type { Sheet } from "@/lib/learning/spans/sheet";
import { type Span, spanText, tokensIn } from "@/lib/learning/spans/span";
import { shapeOf } from "@/lib/learning/spans/terms";
import { readDate } from "@/lib/values/dates";
import { pushBlockFeatures } from "./blocks";
import { Clue, clue, noting, pushSteps } from "./clues";
import { gapBetween, NARROW_GAP, runsOn } from "./edges";

export const Extent = { wholePhrase: 0, acrossGap: 1, severalLines: 2, tokens: 8 };
export const Makeup = {
  colon: 0,
  unpaired: 1,
  noLetters: 2,
  date: 3,
  sentenceEnd: 4,
  mixedCase: 5,
  lowerCase: 6,
  unsure: 7,

  contact: 9,
  pastLegalForm: 10,
  plainWords: 11,
  noPlainWord: 12,
  initial: 13,
  digits: 14,
  money: 15,
  decimals: 16,
  currency: 24,
  length: 32,
};

const TOKEN_STEPS = [2, 3, 4, 6, 9, 13];

/**
 * The outline of a span as one number, since all spans of one outline have the same `pushExtent`. From the lowest bit:
 * whether it is a whole phrase, whether it crosses a gap, three bits for its further lines, and then its tokens.
 */
export function extentOf(sheet: Sheet, span: Span): number {
  const { tokens } = sheet;
  const [first, last] = [tokens[span.first].phrase, tokens[span.last].phrase];
  const oneLine = first.line === last.line;
  const inBlock = !oneLine && !first.isProse;
  const count =
    span.down && !oneLine ? first.last - span.first + span.last - last.first + 2 : span.last - span.first + 1;
  const whole = span.first === first.first && span.last === last.last && !first.isProse;
  const nearlyJoined =
    oneLine && last.first === first.last + 1 && gapBetween(tokens[first.last], tokens[last.first]) < NARROW_GAP;
  const wraps = inBlock && span.down && first.below === last && runsOn(sheet, first);
  const lines = inBlock && !wraps ? Math.min(last.line.index - first.line.index, 5) : 0;
  return (
    (Math.min(count, 15) << 5) |
    (lines << 2) |
    (!span.down && first !== last && !nearlyJoined ? 2 : 0) |
    (whole ? 1 : 0)
  );
}

export function pushExtent(extent: number, features: number[]): void {
  if (extent & 1) features.push(clue(Clue.extent, Extent.wholePhrase));
  if (extent & 2) features.push(clue(Clue.extent, Extent.acrossGap));
  pushSteps(features, Clue.extent, (extent >> 2) & 7, [1, 2, 3, 4, 5], Extent.severalLines);
  pushSteps(features, Clue.extent, extent >> 5, TOKEN_STEPS, Extent.tokens);
}

/** What a span itself is made of. */
export function pushContentFeatures(sheet: Sheet, span: Span, features: number[]): void {
  const tokens = tokensIn(sheet, span);
  const text = spanText(sheet, span);
  const note = noting(features, Clue.makeup);
  features.push(clue(Clue.shape, hashText(shapeOf(text).slice(0, 12))));
  note(
    Makeup.unsure,
    tokens.some(({ confidence }) => confidence < 0.8),
  );
  if (span.reading) {
    if (!("number" in span.reading)) return;
    const { decimals, currency } = span.reading.number;
    note(Makeup.decimals + Math.min(decimals, 3));
    note(Makeup.currency, currency !== "");
    return;
  }
  for (const symbol of new Set(tokens.map(({ term }) => term.symbol))) features.push(clue(Clue.word, symbol));
  for (const name of new Set(tokens.map(({ term }) => term.wordClass)))
    if (name) features.push(clue(Clue.wordClass, hashText(name)));
  if (text.length <= 16) features.push(clue(Clue.shape, hashText(text.replace(/\d/g, "9").replace(/\p{L}/gu, "a"))));
  pushSteps(features, Clue.makeup, text.length, [3, 5, 7, 10, 16, 25, 40, 60, 90], Makeup.length);
  note(Makeup.colon, text.includes(":"));
  note(Makeup.unpaired, text.split("(").length !== text.split(")").length || /[“”"]/.test(text));
  note(Makeup.noLetters, !/\p{L}/u.test(text));
  note(Makeup.date, /\d[-/.]\d\d?[-/.]\d\d/.test(text) || readDate(text) !== null);
  note(Makeup.money, /\p{Sc}|\d[.,]\d\d\b|\d%/u.test(text));
  note(Makeup.digits, /\d/.test(text));
  note(Makeup.sentenceEnd, /\p{Ll}{4}[.;]\s/u.test(text));
  note(
    Makeup.lowerCase,
    tokens.some(({ term }) => term.isLowerCase),
  );
  note(Makeup.mixedCase, /\p{Lu}{4}/u.test(text) && /\p{Ll}{3}/u.test(text));
  if (tokens.length > 1) {
    note(
      Makeup.contact,
      /@|\d{2}[- )]+\d{3,4}[- ]?\d{4}/.test(text) || tokens.some(({ term }) => term.wordClass === "contact"),
    );
    const legalForm = tokens.findLastIndex(({ term }) => term.wordClass === "legalForm");
    note(Makeup.pastLegalForm, legalForm >= 0 && legalForm < tokens.length - 2);
    note(Makeup.initial, /\p{L} \p{Lu}\.? \p{Lu}\p{L}+$/u.test(text));
  }
  const plain = tokens.filter(
    ({ term }) => term.isWord && term.core.length > 2 && (rarityOf(term.core) ?? 9) <= 2,
  ).length;
  note(Makeup.noPlainWord, plain === 0);
  note(Makeup.plainWords, plain === tokens.length);
  if (tokens.length > 1 && !tokens[0].phrase.isProse) pushBlockFeatures(sheet, tokens, features);
}
