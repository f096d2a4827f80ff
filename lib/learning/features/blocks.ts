import { heightOf } from "@/lib/documents/geometry";
import { noting } from "@/lib/learning/registry/registry";
import type { Phrase, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

const isPostcode = ({ term }: Token) => /^\d{4,6}(?:-\d{4})?$/.test(term.core);
const hasWords = (tokens: Token[]) => tokens.some(({ term }) => /\p{L}{3}/u.test(term.core));
const tokensOf = ({ tokens }: TokenizedDoc, phrase: Phrase | null) =>
  phrase ? tokens.slice(phrase.first, phrase.last + 1) : [];

/** How well the lines of a span outside a paragraph hang together. */
export function pushBlockFeatures(doc: TokenizedDoc, tokens: Token[], features: number[]): void {
  const note = noting(features);
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  const lineOf = ({ phrase }: Token) => tokens.filter((token) => token.phrase.line === phrase.line);
  const below = tokensOf(doc, last.phrase.below);
  const hasPostcode = tokens.slice(1).some(isPostcode);
  note("block.postcode", hasPostcode);
  note("block.postcodeBelow", !hasPostcode && hasWords(below) && below.some(isPostcode));
  note("block.opensWithDigits", lineOf(first).some(({ term }) => term.hasDigit) && hasWords(lineOf(first)));
  if (first.phrase.line === last.phrase.line) return;

  const lines = tokens
    .filter((token, i) => token.phrase.line !== tokens[i - 1]?.phrase.line)
    .map(({ phrase }) => phrase);
  const heights = lines.map(heightOf);
  const isAligned = ({ x0, x1 }: Phrase) =>
    Math.abs(x0 - first.x0) <= 0.02 || Math.abs(x0 + x1 - first.phrase.x0 - first.phrase.x1) <= 0.1;
  const afterCaption = doc.tokens[first.index - 1]?.term.trail.endsWith(":");
  note("block.startsMidLine", first.index !== first.phrase.first && !afterCaption);
  note("block.endsMidLine", last.index !== last.phrase.last);
  note("block.ragged", !lines.every(isAligned));
  note("block.mixedSizes", Math.max(...heights) > 1.35 * Math.min(...heights));
  note(
    "block.wideLeading",
    lines.some((line, i) => i > 0 && line.y0 - lines[i - 1].y1 > heightOf(line)),
  );
  note("block.opensWithoutWords", !hasWords(lineOf(first)));
  note("block.closesWithoutWords", !hasWords(lineOf(last)));
}
