import { heightOf } from "@/lib/documents/geometry";
import type { Phrase, Sheet, Token } from "@/lib/learning/spans/sheet";
import { Clue, noting } from "./clues";

export const Block = {
  startsMidLine: 0,
  endsMidLine: 1,
  ragged: 2,
  mixedSizes: 3,
  wideLeading: 4,
  opensWithDigits: 5,
  opensWithoutWords: 6,
  closesWithoutWords: 7,
  postcode: 8,
  postcodeBelow: 9,
};

const isPostcode = ({ term }: Token) => /^\d{4,6}(?:-\d{4})?$/.test(term.core);
const hasWords = (tokens: Token[]) => tokens.some(({ term }) => /\p{L}{3}/u.test(term.core));
const tokensOf = ({ tokens }: Sheet, phrase: Phrase | null) =>
  phrase ? tokens.slice(phrase.first, phrase.last + 1) : [];

/** How well the lines of a span outside a paragraph hang together. */
export function pushBlockFeatures(sheet: Sheet, tokens: Token[], features: number[]): void {
  const note = noting(features, Clue.block);
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  const lineOf = ({ phrase }: Token) => tokens.filter((token) => token.phrase.line === phrase.line);
  const below = tokensOf(sheet, last.phrase.below);
  const hasPostcode = tokens.slice(1).some(isPostcode);
  note(Block.postcode, hasPostcode);
  note(Block.postcodeBelow, !hasPostcode && hasWords(below) && below.some(isPostcode));
  note(Block.opensWithDigits, lineOf(first).some(({ term }) => term.hasDigit) && hasWords(lineOf(first)));
  if (first.phrase.line === last.phrase.line) return;

  const lines = tokens
    .filter((token, i) => token.phrase.line !== tokens[i - 1]?.phrase.line)
    .map(({ phrase }) => phrase);
  const heights = lines.map(heightOf);
  const isAligned = ({ x0, x1 }: Phrase) =>
    Math.abs(x0 - first.x0) <= 0.02 || Math.abs(x0 + x1 - first.phrase.x0 - first.phrase.x1) <= 0.1;
  const afterCaption = sheet.tokens[first.index - 1]?.term.trail.endsWith(":");
  note(Block.startsMidLine, first.index !== first.phrase.first && !afterCaption);
  note(Block.endsMidLine, last.index !== last.phrase.last);
  note(Block.ragged, !lines.every(isAligned));
  note(Block.mixedSizes, Math.max(...heights) > 1.35 * Math.min(...heights));
  note(
    Block.wideLeading,
    lines.some((line, i) => i > 0 && line.y0 - lines[i - 1].y1 > heightOf(line)),
  );
  note(Block.opensWithoutWords, !hasWords(lineOf(first)));
  note(Block.closesWithoutWords, !hasWords(lineOf(last)));
}
