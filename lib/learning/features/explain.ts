import { featuresOf, type Question } from "@/lib/learning/ranker/question";
import { type Ranker, weigh } from "@/lib/learning/ranker/rank";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember } from "@/lib/learning/spans/sheet";
import { clue, definitionOf, valueIn } from "./clues";

const WORTH_SAYING = 0.15;

/** The clues that speak most for a candidate, strongest first, as in "comes right after “Total”". */
export function cluesFor(ranker: Ranker, { sheet }: Candidates, question: Question, option: number): string[] {
  const words = remember(sheet, "words by symbol", () => {
    const bySymbol = new Map<number, string>();
    for (const { term } of sheet.tokens) {
      if (term.isWord && !bySymbol.has(clue(0, term.symbol))) bySymbol.set(clue(0, term.symbol), term.core);
    }
    return bySymbol;
  });
  // A word is named once, by the strongest clue that holds it.
  const strengths = new Map<string, { sentence: string; strongest: number; total: number }>();
  for (const feature of featuresOf(question, option)) {
    const { says } = definitionOf(feature);
    const pattern = Array.isArray(says) ? says[valueIn(feature)] : says;
    const topic = pattern?.includes("{}") ? words.get(clue(0, valueIn(feature))) : pattern;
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
