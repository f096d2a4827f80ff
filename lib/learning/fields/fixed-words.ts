import { Clue, KIND_BITS, noting } from "@/lib/learning/features/clues";
import { onceFor } from "@/lib/learning/once-for";
import { remember, type Sheet } from "@/lib/learning/spans/sheet";
import { type Span, tokensIn } from "@/lib/learning/spans/span";

/** Words that many documents share are captions and standard clauses, with the number of documents that had each. */
export type FixedWords = { symbols: number[]; counts: number[]; documents: number };

const TOKENS_READ = 1200;
const SHARE = 0.2;

/** As short as in a feature, for a smaller file. */
const shortened = (symbol: number) => symbol >>> KIND_BITS;

const wordsOf = (sheet: Sheet): Set<number> =>
  remember(
    sheet,
    "first words",
    () =>
      new Set(sheet.tokens.slice(0, TOKENS_READ).flatMap(({ term }) => (term.isWord ? [shortened(term.symbol)] : []))),
  );

const isFixedAt = (count: number, documents: number) => count >= Math.max(Math.min(2, documents), SHARE * documents, 1);

export function fixedWordsOf(sheets: Sheet[]): FixedWords {
  const counts = new Map<number, number>();
  for (const sheet of sheets) for (const symbol of wordsOf(sheet)) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => isFixedAt(count, sheets.length));
  return { symbols: kept.map(([symbol]) => symbol), counts: kept.map(([, count]) => count), documents: sheets.length };
}

const countsIn = onceFor(({ symbols, counts }: FixedWords) => new Map(symbols.map((symbol, i) => [symbol, counts[i]])));

export const Fixed = {
  first: 0,
  last: 1,
  all: 2,
  none: 3,
  before: 4,
  after: 5,
  several: 6,
  freeBefore: 7,
  freeAfter: 8,
};

/** Makes the function that says where a span meets fixed text. A document that was counted is judged by the others. */
export function fixedWordFeatures(
  fixed: FixedWords,
  sheet: Sheet,
  counted: boolean,
  isLabelWord: (folded: string) => boolean,
) {
  const counts = countsIn(fixed);
  const own = counted ? wordsOf(sheet) : null;
  const isFixed = (index: number) => {
    const { isWord, symbol, folded } = sheet.tokens[index].term;
    const count = (counts.get(shortened(symbol)) ?? 0) - (own?.has(shortened(symbol)) ? 1 : 0);
    return isWord && isFixedAt(count, fixed.documents - (own ? 1 : 0)) && !isLabelWord(folded);
  };
  return (span: Span, features: number[]): void => {
    const tokens = tokensIn(sheet, span);
    const count = tokens.filter(({ index }) => isFixed(index)).length;
    const note = noting(features, Clue.fixedText);
    note(Fixed.first, isFixed(span.first));
    note(Fixed.last, isFixed(span.last));
    note(Fixed.all, count === tokens.length);
    note(Fixed.none, count === 0);
    note(Fixed.several, count > 1);
    if (span.first > tokens[0].phrase.first) note(isFixed(span.first - 1) ? Fixed.before : Fixed.freeBefore);
    if (span.last < sheet.tokens[span.last].phrase.last) note(isFixed(span.last + 1) ? Fixed.after : Fixed.freeAfter);
  };
}
