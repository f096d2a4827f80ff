import { rarityOf } from "@/lib/documents/english-words";
import { hashText } from "@/lib/learning/ranker/query";
import { fieldFeature, noting, pushSteps } from "@/lib/learning/registry/registry";
import { gapBetween, NARROW_GAP, type Span, spanText, tokensIn } from "@/lib/learning/spans/span";
import { shapeOf } from "@/lib/learning/spans/terms";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { readDate } from "@/lib/values/dates";
import { pushBlockFeatures } from "./blocks";
import { runsOn } from "./edges";

const TOKEN_STEPS = [2, 3, 4, 6, 9, 13];

/**
 * The outline of a span as one number, since all spans of one outline have the same `pushExtent`. From the lowest bit:
 * whether it is a whole phrase, whether it crosses a gap, three bits for its further lines, and then its tokens.
 */
export function extentOf(doc: TokenizedDoc, span: Span): number {
  const { tokens } = doc;
  const [first, last] = [tokens[span.first].phrase, tokens[span.last].phrase];
  const oneLine = first.line === last.line;
  const inBlock = !oneLine && !first.isProse;
  const count =
    span.down && !oneLine ? first.last - span.first + span.last - last.first + 2 : span.last - span.first + 1;
  const whole = span.first === first.first && span.last === last.last && !first.isProse;
  const nearlyJoined =
    oneLine && last.first === first.last + 1 && gapBetween(tokens[first.last], tokens[last.first]) < NARROW_GAP;
  const wraps = inBlock && span.down && first.below === last && runsOn(doc, first);
  const lines = inBlock && !wraps ? Math.min(last.line.index - first.line.index, 5) : 0;
  return (
    (Math.min(count, 15) << 5) |
    (lines << 2) |
    (!span.down && first !== last && !nearlyJoined ? 2 : 0) |
    (whole ? 1 : 0)
  );
}

export function pushExtent(extent: number, features: number[]): void {
  if (extent & 1) features.push(fieldFeature("extent.wholePhrase"));
  if (extent & 2) features.push(fieldFeature("extent.acrossGap"));
  pushSteps(features, "extent.severalLines", (extent >> 2) & 7, [1, 2, 3, 4, 5]);
  pushSteps(features, "extent.tokens", extent >> 5, TOKEN_STEPS);
}

/** What a span itself is made of. */
export function pushContentFeatures(doc: TokenizedDoc, span: Span, features: number[]): void {
  const tokens = tokensIn(doc, span);
  const text = spanText(doc, span);
  const note = noting(features);
  features.push(fieldFeature("shape", hashText(shapeOf(text).slice(0, 12))));
  note(
    "makeup.unsure",
    tokens.some(({ confidence }) => confidence < 0.8),
  );
  if (span.parsed) {
    if (!("number" in span.parsed)) return;
    const { decimals, currency } = span.parsed.number;
    features.push(fieldFeature("makeup.decimals", Math.min(decimals, 3)));
    note("makeup.currency", currency !== "");
    return;
  }
  for (const symbol of new Set(tokens.map(({ term }) => term.symbol))) features.push(fieldFeature("word", symbol));
  for (const name of new Set(tokens.map(({ term }) => term.wordClass)))
    if (name) features.push(fieldFeature("wordClass", hashText(name)));
  if (text.length <= 16)
    features.push(fieldFeature("shape", hashText(text.replace(/\d/g, "9").replace(/\p{L}/gu, "a"))));
  pushSteps(features, "makeup.length", text.length, [3, 5, 7, 10, 16, 25, 40, 60, 90]);
  note("makeup.colon", text.includes(":"));
  note("makeup.unpaired", text.split("(").length !== text.split(")").length || /[“”"]/.test(text));
  note("makeup.noLetters", !/\p{L}/u.test(text));
  note("makeup.date", /\d[-/.]\d\d?[-/.]\d\d/.test(text) || readDate(text) !== null);
  note("makeup.money", /\p{Sc}|\d[.,]\d\d\b|\d%/u.test(text));
  note("makeup.digits", /\d/.test(text));
  note("makeup.sentenceEnd", /\p{Ll}{4}[.;]\s/u.test(text));
  note(
    "makeup.lowerCase",
    tokens.some(({ term }) => term.isLowerCase),
  );
  note("makeup.mixedCase", /\p{Lu}{4}/u.test(text) && /\p{Ll}{3}/u.test(text));
  if (tokens.length > 1) {
    note(
      "makeup.contact",
      /@|\d{2}[- )]+\d{3,4}[- ]?\d{4}/.test(text) || tokens.some(({ term }) => term.wordClass === "contact"),
    );
    const legalForm = tokens.findLastIndex(({ term }) => term.wordClass === "legalForm");
    note("makeup.pastLegalForm", legalForm >= 0 && legalForm < tokens.length - 2);
    note("makeup.initial", /\p{L} \p{Lu}\.? \p{Lu}\p{L}+$/u.test(text));
  }
  const plain = tokens.filter(
    ({ term }) => term.isWord && term.core.length > 2 && (rarityOf(term.core) ?? 9) <= 2,
  ).length;
  note("makeup.noPlainWord", plain === 0);
  note("makeup.plainWords", plain === tokens.length);
  if (tokens.length > 1 && !tokens[0].phrase.isProse) pushBlockFeatures(doc, tokens, features);
}
