import { z } from "zod";
import { indexBy } from "@/lib/learning/index-by";
import { onceFor } from "@/lib/learning/once-for";
import { fieldFeature, pushSteps } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { tokenAfter, tokensIn } from "@/lib/learning/spans/span";
import { foldText, similarity } from "@/lib/values/text";

/** The labelled values of a text field, commonest first, with how many documents had each. */
export const seenSchema = z.array(z.tuple([z.string(), z.int()]));
export type Seen = z.infer<typeof seenSchema>;

type Entry = { label: string; key: string; count: number };
/** `words` holds each folded word, and each two in a row with a space between. */
type Lexicon = { byEnds: Map<string, Entry[]>; words: Map<string, { spelling: string; count: number }> };

const WORD = /[^\s_]+/g;

/** Texts that are a slip or two apart nearly always agree at one end, which spares comparing with all the rest. */
const endsOf = (key: string) => [`${key.slice(0, 2)}…`, `…${key.slice(-2)}`];

export const lexiconOf = onceFor((seen: Seen): Lexicon => {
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

const LIKENESS_STEPS = [0.7, 0.85, 0.95];

/** The seen value most like a folded text. `own` are a document's own labels, which it must not be judged by. */
export function nearestSeen(seen: Seen, key: string, own: string[]) {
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
export function seenValueFeatures(seen: Seen, { doc, spans, keyOf }: Candidates, own: string[]) {
  const isLabelWord = labelWordTest(seen, own);
  return (option: number, features: number[]): void => {
    pushSteps(features, "seenValue", nearestSeen(seen, keyOf(option), own).likeness, LIKENESS_STEPS);
    const words = tokensIn(doc, spans[option]).filter(({ term }) => term.folded.length > 1);
    const count = words.filter(({ term }) => isLabelWord(term.folded)).length;
    pushSteps(features, "seenWords.count", count, [1, 2, 4]);
    if (count > 0 && count === words.length) features.push(fieldFeature("seenWords.all"));

    const { first, last } = spans[option];
    const { phrase } = doc.tokens[first];
    const before = first === phrase.first && phrase.above ? phrase.above.last : first - 1;
    const foldedAt = (index: number) => doc.tokens[index]?.term.folded;
    const after = tokenAfter(doc, last, true);
    if (isLabelWord(`${foldedAt(before)} ${foldedAt(first)}`) || isLabelWord(`${foldedAt(last)} ${foldedAt(after)}`)) {
      features.push(fieldFeature("seenWords.cutsPair"));
    }
  };
}

/** The labels' spelling of a value with the very same letters and digits. */
export function seenSpelling(seen: Seen, text: string, own: string[] = []): string | null {
  const key = foldText(text);
  const { entry, likeness } = nearestSeen(seen, key, own);
  return entry && likeness === 1 && /\p{L}/u.test(key) ? entry.label : null;
}

/** Gives each word the case that it has in the labels, which know that LLC is not Llc. */
export const withSeenCase = (seen: Seen, text: string): string =>
  text.replace(WORD, (word) => {
    const spelling = lexiconOf(seen).words.get(foldText(word))?.spelling;
    return spelling?.toLowerCase() === word.toLowerCase() ? spelling : word;
  });
