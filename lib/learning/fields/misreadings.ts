import { capitalize, sumBy, uniq } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { rarityOf } from "@/lib/documents/english-words";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { type Span, tokensIn } from "@/lib/learning/spans/span";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText, similarity } from "@/lib/values/text";
import { lexiconOf, nearestSeen, type Seen } from "./seen-values";

/** Whether some tokens could be a folded text, with only the characters that OCR doubted being wrong. */
export function couldBeMisread(tokens: Token[], folded: string): boolean {
  /** How much of the text the characters so far can stand for. */
  let ends = new Set([0]);
  for (const { term, doubts } of tokens) {
    for (const [at, character] of term.text.split("").entries()) {
      const read = foldText(character);
      // A doubted character may be a stray mark, another letter, or two letters run together.
      const next = (end: number) =>
        doubts?.includes(at) ? [end, end + 1, end + 2] : folded.startsWith(read, end) ? end + read.length : [];
      ends = new Set([...ends].flatMap(next));
    }
  }
  return ends.has(folded.length);
}

/** How alike two texts are when a slip or two parts them. */
const SLIP = 0.85;
const SHORTEST_VOTED = 7;

/** Other digits in the same places, or more letters at one end, make another value, however alike the rest is. */
function isAnotherValue(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replace(/\D/g, ""));
  return (first !== second && first.length === second.length) || a.includes(b) || b.includes(a);
}

/** The labelled value that some tokens are a slip or two away from, and whether OCR doubted those very letters. */
export function nearestLabel(seen: Seen, tokens: Token[]): { label: string; isMisreading: boolean } | null {
  const key = tokens.map(({ term }) => term.folded).join("");
  const { entry, likeness } = nearestSeen(seen, key, []);
  if (!entry || likeness < SLIP || !/\p{L}/u.test(key) || isAnotherValue(key, entry.key)) return null;
  return { label: entry.label, isMisreading: couldBeMisread(tokens, entry.key) };
}

/**
 * Another printing of a value that OCR doubted letters of. It counts if OCR was sure of all of it, it differs only in the
 * doubted letters, and no other such printing disagrees with it.
 */
export function surerPrinting({ doc, spans, keyOf }: Candidates, option: number): Span | undefined {
  const tokens = tokensIn(doc, spans[option]);
  const key = keyOf(option);
  if (key.length < SHORTEST_VOTED || !tokens.some(({ doubts }) => doubts)) return undefined;
  const sure = [...spans.keys()].filter(
    (other) =>
      Math.abs(spans[other].last - spans[other].first - tokens.length + 1) <= 1 &&
      !doc.tokens[spans[other].first].doubts &&
      Math.abs(keyOf(other).length - key.length) <= 1 &&
      similarity(keyOf(other), key) >= SLIP &&
      tokensIn(doc, spans[other]).every(({ doubts }) => !doubts) &&
      couldBeMisread(tokens, keyOf(other)),
  );
  const [reading, ...dissent] = uniq(sure.map(keyOf));
  return reading && dissent.length === 0 && !isAnotherValue(key, reading) ? spans[sure[0]] : undefined;
}

const LOOKALIKES: Record<string, string> = {
  O: "0",
  o: "0",
  I: "1",
  l: "1",
  S: "5",
  B: "8",
  Z: "2",
  0: "O",
  1: "I",
  5: "S",
  8: "B",
  2: "Z",
};
const patternOf = (text: string) => text.replace(/\p{L}/gu, "a").replace(/\d/g, "9");
const FEWEST_ALIKE = 3;

/**
 * The code that a misread one would be, if taking one character for its lookalike, such as O for 0, gives it a pattern of
 * letters and digits that many labels have, where no label has its own.
 */
export function inLabelsPattern(
  seen: Seen,
  { term, doubts }: Token,
): { code: string; isMisreading: boolean } | undefined {
  const countOf = (code: string) => sumBy(seen, ([label]) => Number(patternOf(label) === patternOf(code)));
  if (countOf(term.core) > 0) return undefined;
  const fitting = term.core.split("").flatMap((character, at) => {
    const code = term.core.slice(0, at) + (LOOKALIKES[character] ?? character) + term.core.slice(at + 1);
    return countOf(code) >= FEWEST_ALIKE ? { code, isMisreading: !!doubts?.includes(at + term.lead.length) } : [];
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

/**
 * Mends words whose doubted letters, if wrong, would make them a word of the labels or one that OCR was sure of elsewhere
 * in the document. A word that is in the labels or the dictionary stays.
 */
export function withMendedWords(seen: Seen, doc: TokenizedDoc, tokens: Token[], text: string): string {
  const { words } = lexiconOf(seen);
  const isKnown = (folded: string) => words.has(folded) || rarityOf(folded) !== undefined;
  const doubtful = tokens.filter(
    ({ term, doubts }) =>
      doubts && /\p{L}{3}/u.test(term.core) && /^[\p{L}\d]{5,}$/u.test(term.core) && !isKnown(term.folded),
  );
  if (doubtful.length === 0) return text;
  const sure = doc.tokens.flatMap(({ term, doubts }) => (doubts ? [] : [term.folded]));
  const vocabulary = [...new Set([...words.keys(), ...sure])].filter((word) => /^\p{L}{5,}$/u.test(word));
  return doubtful.reduce((mended, token) => {
    const { core, folded } = token.term;
    const near = vocabulary.filter((word) => distance(word, folded) === 1 && couldBeMisread([token], word));
    if (near.length !== 1) return mended;
    const [word] = near;
    const shouting = !/\p{Ll}{2}/u.test(core);
    return mended.replace(core, shouting ? word.toUpperCase() : /^\p{Ll}/u.test(core) ? word : capitalize(word));
  }, text);
}
