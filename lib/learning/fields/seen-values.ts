import { capitalize } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { rarityOf } from "@/lib/documents/english-words";
import { Clue, clue, pushSteps } from "@/lib/learning/features/clues";
import { indexBy } from "@/lib/learning/index-by";
import { onceFor } from "@/lib/learning/once-for";
import type { Candidates } from "@/lib/learning/spans/candidates";
import type { Sheet } from "@/lib/learning/spans/sheet";
import { type Span, tokenAfter, tokensIn } from "@/lib/learning/spans/span";
import { foldText, similarity } from "@/lib/values/text";

/** The labelled values of a text field, commonest first, with how many documents had each. */
export type Seen = [label: string, count: number][];

type Entry = { label: string; key: string; count: number };
/** `words` holds each folded word, and each two in a row with a space between. */
type Lexicon = { byEnds: Map<string, Entry[]>; words: Map<string, { spelling: string; count: number }> };

const WORD = /[^\s_]+/g;

/** Texts that are a slip or two apart nearly always agree at one end, which spares comparing with all the rest. */
const endsOf = (key: string) => [`${key.slice(0, 2)}…`, `…${key.slice(-2)}`];

const lexiconOf = onceFor((seen: Seen): Lexicon => {
  const entries = seen.map(([label, count]) => ({ label, key: foldText(label), count }));
  const words: Lexicon["words"] = new Map();
  for (const { label, count } of entries) {
    const own = label.match(WORD) ?? [];
    const singles = own.map((word) => [foldText(word), word] as const);
    const pairs = own.slice(1).map((word, i) => [`${foldText(own[i])} ${foldText(word)}`, ""] as const);
    for (const [folded, spelling] of new Map([...singles, ...pairs])) {
      const known = words.get(folded) ?? { spelling, count: 0 };
      known.count += count;
      words.set(folded, known);
    }
  }
  return { words, byEnds: indexBy(entries, ({ key }) => endsOf(key)) };
});

export const SeenWords = { all: 3, cutsPair: 4 };
const LIKENESS_STEPS = [0.7, 0.85, 0.95];

/** The seen value most like a folded text. `own` are a document's own labels, which it must not be judged by. */
function nearestSeen(seen: Seen, key: string, own: string[]) {
  let nearest: { entry?: Entry; likeness: number } = { likeness: 0 };
  const { byEnds } = lexiconOf(seen);
  for (const entry of endsOf(key).flatMap((end) => byEnds.get(end) ?? [])) {
    const atBest = Math.min(key.length, entry.key.length) / Math.max(key.length, entry.key.length);
    if (atBest < LIKENESS_STEPS[0] || atBest <= nearest.likeness) continue;
    const likeness = entry.count === 1 && own.includes(entry.label) ? 0 : similarity(key, entry.key);
    if (likeness > nearest.likeness) nearest = { entry, likeness };
  }
  return nearest;
}

/** Makes the function that tells whether other documents' labels hold a folded word. */
export function labelWordTest(seen: Seen, own: string[]): (folded: string) => boolean {
  const { words } = lexiconOf(seen);
  const ownWords = lexiconOf(own.map((label) => [label, 1])).words;
  return (folded) => (words.get(folded)?.count ?? 0) > (ownWords.get(folded)?.count ?? 0);
}

/** Makes the function that says how like the values of other documents a candidate is. */
export function seenValueFeatures(seen: Seen, { sheet, spans, keyOf }: Candidates, own: string[]) {
  const isLabelWord = labelWordTest(seen, own);
  return (option: number, features: number[]): void => {
    pushSteps(features, Clue.seenValue, nearestSeen(seen, keyOf(option), own).likeness, LIKENESS_STEPS);
    const words = tokensIn(sheet, spans[option]).filter(({ term }) => term.folded.length > 1);
    const count = words.filter(({ term }) => isLabelWord(term.folded)).length;
    pushSteps(features, Clue.seenWords, count, [1, 2, 4]);
    if (count > 0 && count === words.length) features.push(clue(Clue.seenWords, SeenWords.all));

    const { first, last } = spans[option];
    const { phrase } = sheet.tokens[first];
    const before = first === phrase.first && phrase.above ? phrase.above.last : first - 1;
    const foldedAt = (index: number) => sheet.tokens[index]?.term.folded;
    const after = tokenAfter(sheet, last, true);
    if (isLabelWord(`${foldedAt(before)} ${foldedAt(first)}`) || isLabelWord(`${foldedAt(last)} ${foldedAt(after)}`)) {
      features.push(clue(Clue.seenWords, SeenWords.cutsPair));
    }
  };
}

const SLIP = 0.85;

/** Other digits in the same places, or more letters at one end, make another value, however alike the rest is. */
function isAnotherValue(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replace(/\D/g, ""));
  return (first !== second && first.length === second.length) || a.includes(b) || b.includes(a);
}

/** The seen spelling of a value that was read with the same letters or, where `slips` may occur, with nearly the same. */
export function seenSpelling(seen: Seen, text: string, slips: boolean, own: string[] = []): string | null {
  const key = foldText(text);
  const { entry, likeness } = nearestSeen(seen, key, own);
  if (!entry || !/\p{L}/u.test(key)) return null;
  return likeness === 1 || (slips && likeness >= SLIP && !isAnotherValue(key, entry.key)) ? entry.label : null;
}

/** Gives each word the case that it has in the labels, which know that LLC is not Llc. */
export const withSeenCase = (seen: Seen, text: string): string =>
  text.replace(WORD, (word) => {
    const spelling = lexiconOf(seen).words.get(foldText(word))?.spelling;
    return spelling?.toLowerCase() === word.toLowerCase() ? spelling : word;
  });

const SURE = 0.95;

/**
 * Mends words that OCR was unsure of, and that are one slip away from a word of the labels or from one that it was sure
 * of elsewhere in the document. A word that is in the labels or the dictionary stays.
 */
export function withMendedWords(seen: Seen, sheet: Sheet, span: Span, text: string): string {
  const { words } = lexiconOf(seen);
  const isKnown = (folded: string) => words.has(folded) || rarityOf(folded) !== undefined;
  const doubtful = tokensIn(sheet, span).filter(
    ({ term, confidence }) =>
      confidence < SURE &&
      /\p{L}{3}/u.test(term.core) &&
      term.core === term.core.match(/[\p{L}\d]{5,}/u)?.[0] &&
      !isKnown(term.folded),
  );
  if (doubtful.length === 0) return text;
  const sure = sheet.tokens.flatMap(({ term, confidence }) => (confidence >= SURE ? [term.folded] : []));
  const vocabulary = [...new Set([...words.keys(), ...sure])].filter((word) => /^\p{L}{5,}$/u.test(word));
  return doubtful.reduce((mended, { term: { core, folded } }) => {
    const near = vocabulary.filter((word) => Math.abs(word.length - folded.length) <= 1 && distance(word, folded) <= 1);
    if (near.length !== 1) return mended;
    const [word] = near;
    const shouting = !/\p{Ll}{2}/u.test(core);
    return mended.replace(core, shouting ? word.toUpperCase() : /^\p{Ll}/u.test(core) ? word : capitalize(word));
  }, text);
}
