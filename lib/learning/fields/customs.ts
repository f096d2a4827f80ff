import { countBy, uniq } from "es-toolkit";
import { z } from "zod";
import { captionsOf } from "@/lib/learning/features/captions";
import { indexBy } from "@/lib/learning/index-by";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/**
 * What held for a single value in nearly every labelled document. A ranker only compares candidates, so it can be sure of
 * the best of a bad lot. A value that breaks a custom goes to review.
 */
export const customsSchema = z.strictObject({
  /** The words of its captions, if it always had one that other documents have too. */
  captionWords: z.array(z.string()).optional(),
  /** No other page gave another value under the same caption. */
  isAlone: z.boolean(),
});
type Customs = z.infer<typeof customsSchema>;

const NEARLY_ALWAYS = 0.9;
const FEWEST_DOCUMENTS = 5;

/** The words that stand just before a token, or failing that over it. */
function captionOf(doc: TokenizedDoc, index: number): string[] {
  if (doc.tokens[index].phrase.isProse) return [];
  const { left, skipped, above } = captionsOf(doc, index);
  return (left.length > 0 && skipped === 0 ? left : above).flatMap(({ term }) => (term.isWord ? term.folded : []));
}

/** The page of a different value under the same caption, as a second document in the file would have. */
function pageOfTwin(candidates: Candidates, option: number): number | undefined {
  const { doc, spans, keyOf, id } = candidates;
  const caption = captionOf(doc, spans[option].first).join(" ");
  if (doc.pages.length === 1 || caption === "") return undefined;
  const byCaption = remember(doc, `by caption ${id}`, () =>
    indexBy(spans.keys(), (each) => [captionOf(doc, spans[each].first).join(" ")]),
  );
  const pageOf = (each: number) => doc.tokens[spans[each].first].phrase.line.page.number;
  const alike = byCaption.get(caption) ?? [];
  const agreeing = new Set(alike.filter((each) => keyOf(each) === keyOf(option)).map(pageOf));
  return alike.map(pageOf).find((page) => !agreeing.has(page));
}

/** Each sighting is a labelled document with the candidate that is its value. */
export function learnCustoms(sightings: { candidates: Candidates; option: number }[]): Customs {
  const isUsual = (count: number) => count >= NEARLY_ALWAYS * sightings.length;
  const captions = sightings.map(({ candidates: { doc, spans }, option }) => uniq(captionOf(doc, spans[option].first)));
  const counts = countBy(captions.flat(), (word) => ` ${word}`);
  const isShared = (word: string) => counts[` ${word}`] > 1;
  const isCaptioned =
    sightings.length >= FEWEST_DOCUMENTS && isUsual(captions.filter((words) => words.some(isShared)).length);
  return {
    ...(isCaptioned && { captionWords: uniq(captions.flat().filter(isShared)).sort() }),
    isAlone: isUsual(sightings.filter(({ candidates, option }) => !pageOfTwin(candidates, option)).length),
  };
}

/** A sentence for each custom that a candidate breaks. */
export function brokenCustoms({ captionWords, isAlone }: Customs, candidates: Candidates, option: number): string[] {
  const { doc, spans } = candidates;
  const isCaptioned = !captionWords || captionOf(doc, spans[option].first).some((word) => captionWords.includes(word));
  const twin = isAlone && pageOfTwin(candidates, option);
  return [
    ...(isCaptioned ? [] : ["The labelled values all have a caption that this one lacks."]),
    ...(twin
      ? [`Page ${twin} gives another value under the same caption, so the file may hold several documents.`]
      : []),
  ];
}
