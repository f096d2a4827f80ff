import { meanBy } from "es-toolkit";

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;

/** Scores texts against a query by Okapi BM25. All are given as their terms. */
export function bm25(texts: string[][], query: string[]): number[] {
  const usualLength = meanBy(texts, (terms) => terms.length);
  const countsOf = new Map(query.map((term) => [term, new Map<number, number>()]));
  texts.forEach((terms, index) => {
    for (const term of terms) {
      const counts = countsOf.get(term);
      counts?.set(index, (counts.get(index) ?? 0) + 1);
    }
  });
  const scores = texts.map(() => 0);
  for (const counts of countsOf.values()) {
    const rarity = Math.log(1 + (texts.length - counts.size + 0.5) / (counts.size + 0.5));
    for (const [index, count] of counts) {
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * texts[index].length) / usualLength);
      scores[index] += (rarity * count * (SATURATION + 1)) / (count + damping);
    }
  }
  return scores;
}
