import { Clue, clue, pushSteps } from "@/lib/learning/features/clues";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { tokensIn } from "@/lib/learning/spans/span";
import { foldText, similarity } from "@/lib/values/text";

/** The labelled values of a text field, the commonest spelling of each first, with how many documents had it. */
export type Seen = [label: string, count: number][];

type Entry = { label: string; key: string; count: number };
export type Memory = { entries: Entry[]; words: Map<string, number> };

const wordsOf = (label: string) => new Set(label.split(/[\s_]+/).map(foldText));

export function memoryOf(seen: Seen): Memory {
  const words = new Map<string, number>();
  for (const [label, count] of seen) for (const word of wordsOf(label)) words.set(word, (words.get(word) ?? 0) + count);
  return { entries: seen.map(([label, count]) => ({ label, count, key: foldText(label) })), words };
}

const LIKENESS_STEPS = [0.7, 0.85, 0.95];

/** The seen value most like a folded text. `own` are a document's own labels, which it must not be judged by. */
export function nearestSeen({ entries }: Memory, key: string, own: string[] = []) {
  let nearest: { entry?: Entry; likeness: number } = { likeness: 0 };
  for (const entry of entries) {
    const atBest = Math.min(key.length, entry.key.length) / Math.max(key.length, entry.key.length);
    if (atBest < LIKENESS_STEPS[0] || atBest <= nearest.likeness || (entry.count === 1 && own.includes(entry.label)))
      continue;
    const likeness = similarity(key, entry.key);
    if (likeness > nearest.likeness) nearest = { entry, likeness };
  }
  return nearest;
}

/** Makes the function that says how like the values of other documents a candidate is. */
export function memoryFeatures(memory: Memory, { sheet, spans, keyOf }: Candidates, own: string[] = []) {
  const ownWords = memoryOf(own.map((label) => [label, 1])).words;
  const isSeen = (word: string) => (memory.words.get(word) ?? 0) > (ownWords.get(word) ?? 0);
  return (option: number): number[] => {
    const features: number[] = [];
    pushSteps(features, Clue.seenValue, nearestSeen(memory, keyOf(option), own).likeness, LIKENESS_STEPS);
    const words = tokensIn(sheet, spans[option]).filter(({ term }) => term.folded.length > 1);
    const count = words.filter(({ term }) => isSeen(term.folded)).length;
    pushSteps(features, Clue.seenWords, count, [1, 2, 4]);
    if (count > 0 && count === words.length) features.push(clue(Clue.seenWords, 3));
    return features;
  };
}

const SLIP = 0.85;

/** Two texts that have different digits in one place are two values, however alike the rest is. */
function differInDigits(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replace(/\D/g, ""));
  return first !== second && first.length === second.length;
}

/** The seen spelling of a value that was read with the same letters or, where `slips` may occur, with nearly the same. */
export function seenSpelling(memory: Memory, text: string, slips: boolean): string | null {
  const key = foldText(text);
  const { entry, likeness } = nearestSeen(memory, key);
  if (!entry || !/\p{L}/u.test(key)) return null;
  return likeness === 1 || (slips && likeness >= SLIP && !differInDigits(key, entry.key)) ? entry.label : null;
}
