import { capitalize } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { rarityOf } from "@/lib/documents/english-words";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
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
