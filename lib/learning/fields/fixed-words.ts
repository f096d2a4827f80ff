import { z } from "zod";
import { onceFor } from "@/lib/learning/once-for";
import { noting } from "@/lib/learning/registry/registry";
import { type Span, tokensIn } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** Words that many documents share are captions and standard clauses, with the number of documents that had each. */
export const fixedWordsSchema = z.strictObject({
  symbols: z.array(z.int()),
  counts: z.array(z.int()),
  documents: z.int(),
});
type FixedWords = z.infer<typeof fixedWordsSchema>;

const TOKENS_READ = 1200;
const SHARE = 0.2;

/** A shorter hash makes a smaller file. */
const shortened = (symbol: number) => symbol >>> 7;

const wordsOf = (doc: TokenizedDoc): Set<number> =>
  remember(
    doc,
    "first words",
    () =>
      new Set(doc.tokens.slice(0, TOKENS_READ).flatMap(({ term }) => (term.isWord ? [shortened(term.symbol)] : []))),
  );

const isFixedAt = (count: number, documents: number) => count >= Math.max(Math.min(2, documents), SHARE * documents, 1);

export function fixedWordsOf(docs: TokenizedDoc[]): FixedWords {
  const counts = new Map<number, number>();
  for (const doc of docs) for (const symbol of wordsOf(doc)) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => isFixedAt(count, docs.length));
  return { symbols: kept.map(([symbol]) => symbol), counts: kept.map(([, count]) => count), documents: docs.length };
}

const countsIn = onceFor(({ symbols, counts }: FixedWords) => new Map(symbols.map((symbol, i) => [symbol, counts[i]])));

/** Makes the function that says where a span meets fixed text. A document that was counted is judged by the others. */
export function fixedWordFeatures(
  fixed: FixedWords,
  doc: TokenizedDoc,
  counted: boolean,
  isLabelWord: (folded: string) => boolean,
) {
  const counts = countsIn(fixed);
  const own = counted ? wordsOf(doc) : null;
  const isFixed = (index: number) => {
    const { isWord, symbol, folded } = doc.tokens[index].term;
    const count = (counts.get(shortened(symbol)) ?? 0) - (own?.has(shortened(symbol)) ? 1 : 0);
    return isWord && isFixedAt(count, fixed.documents - (own ? 1 : 0)) && !isLabelWord(folded);
  };
  return (span: Span, features: number[]): void => {
    const tokens = tokensIn(doc, span);
    const count = tokens.filter(({ index }) => isFixed(index)).length;
    const note = noting(features);
    note("fixedText.first", isFixed(span.first));
    note("fixedText.last", isFixed(span.last));
    note("fixedText.all", count === tokens.length);
    note("fixedText.none", count === 0);
    note("fixedText.several", count > 1);
    if (span.first > tokens[0].phrase.first)
      note(isFixed(span.first - 1) ? "fixedText.before" : "fixedText.freeBefore");
    if (span.last < doc.tokens[span.last].phrase.last)
      note(isFixed(span.last + 1) ? "fixedText.after" : "fixedText.freeAfter");
  };
}
