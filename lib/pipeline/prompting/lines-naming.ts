import { sortBy, sumBy } from "es-toolkit";
import { stemsIn } from "@/lib/learning/features/names";
import type { Transcript } from "@/lib/pipeline/page-jobs";

/** The lines that hold these words, best first, each with how many it holds. A word that few lines have counts most. */
export function linesNaming({ lines }: Transcript, words: string): { line: number; count: number }[] {
  const wanted = new Set(stemsIn(words));
  const held = lines.map(({ text }) => stemsIn(text).filter((stem) => wanted.has(stem)));
  const rarity = new Map(
    [...wanted].map((stem) => [stem, Math.log(1 + lines.length / held.filter((stems) => stems.includes(stem)).length)]),
  );
  const scored = held.map((stems, line) => ({
    line,
    count: stems.length,
    loss: -sumBy(stems, (stem) => rarity.get(stem) ?? 0),
  }));
  return sortBy(
    scored.filter(({ count }) => count > 0),
    ["loss"],
  );
}
