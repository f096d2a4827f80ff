import { countBy, sum, sumBy } from "es-toolkit";

/** The words of one page, as printed and as read. */
export type Pair = { truth: string[]; read: string[] };

/** Compares words as a bag, page by page. */
export function wordsFound(pairs: Pair[]) {
  const right = sumBy(pairs, ({ truth, read }) => {
    const found = new Map(Object.entries(countBy(read, String)));
    return sum(Object.entries(countBy(truth, String)).map(([word, count]) => Math.min(count, found.get(word) ?? 0)));
  });
  return { right, wanted: sumBy(pairs, ({ truth }) => truth.length), given: sumBy(pairs, ({ read }) => read.length) };
}
