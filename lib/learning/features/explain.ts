import { featuresOf, type Query } from "@/lib/learning/ranker/query";
import { type Ranker, weigh } from "@/lib/learning/ranker/rank";
import { asValue, definitionOf, valueIn } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember } from "@/lib/learning/spans/tokenized-doc";

const WORTH_SAYING = 0.15;

/** The features that speak most for a candidate, strongest first, as in "comes right after “Total”". */
export function reasonsFor(ranker: Ranker, { doc }: Candidates, query: Query, option: number): string[] {
  const words = remember(doc, "words by symbol", () => {
    const bySymbol = new Map<number, string>();
    for (const { term } of doc.tokens) {
      if (term.isWord && !bySymbol.has(asValue(term.symbol))) bySymbol.set(asValue(term.symbol), term.core);
    }
    return bySymbol;
  });
  // A word is named once, by the strongest feature that holds it.
  const strengths = new Map<string, { sentence: string; strongest: number; total: number }>();
  for (const feature of featuresOf(query, option)) {
    const { says } = definitionOf(feature);
    const pattern = Array.isArray(says) ? says[valueIn(feature)] : says;
    const topic = pattern?.includes("{}") ? words.get(valueIn(feature)) : pattern;
    if (!pattern || !topic) continue;
    const weight = weigh(ranker, [feature]);
    const entry = strengths.get(topic) ?? { sentence: "", strongest: -Infinity, total: 0 };
    if (weight > entry.strongest)
      Object.assign(entry, { sentence: pattern.replace("{}", () => topic), strongest: weight });
    entry.total += weight;
    strengths.set(topic, entry);
  }
  return [...strengths.values()]
    .filter(({ total }) => total >= WORTH_SAYING)
    .sort((a, b) => b.total - a.total)
    .map(({ sentence }) => sentence);
}
