import { countBy, difference, uniq } from "es-toolkit";
import { wordsOf } from "@/lib/values/formula-functions";
import { foldText } from "@/lib/values/text";
import { apply, type Rows, type Textual } from "./terms";

const MOST_DROPPED = 10;
const MOST_REPLACED = 6;
/** What naming one word costs. */
const WORD_BITS = 8;

const lowerWords = (text: string) => wordsOf(text.toLowerCase());

const commonest = (items: string[], most: number) =>
  Object.entries(countBy(items, (item) => ` ${item}`))
    .sort(([, a], [, b]) => b - a)
    .slice(0, most)
    .map(([item]) => item.slice(1));

/** The text with the words that its labels always leave out (Ltd, The) or write another way (Street as St). */
export function wordEdits(text: Textual, { labels, enough }: Rows): Textual[] {
  const pairs = labels.flatMap((label, row) => {
    const words = lowerWords(text.values[row] ?? "");
    if (label === null) return [];
    const folded = foldText(label);
    const kept = words.filter((word) => (word.length > 3 ? folded.includes(word) : lowerWords(label).includes(word)));
    return kept.length > 0 ? [{ words, kept, label }] : [];
  });
  if (pairs.length < enough) return [];
  const everKept = pairs.flatMap(({ kept }) => kept);

  const swaps = pairs.flatMap(({ words, label }) => {
    const gone = difference(words, everKept);
    const come = wordsOf(label).filter((word) => !words.includes(word.toLowerCase()));
    return gone.length === 1 && come.length === 1 && wordsOf(label).length === words.length
      ? `${gone[0]} ${come[0]}`
      : [];
  });
  const replaced = commonest(swaps, MOST_REPLACED).map((swap) => swap.split(" "));
  const swapped = replaced.reduce((term, [from, to]) => apply<string | null>("replaceWord", term, from, to), text);

  const without = (seen: string[]): Textual[] => {
    const dropped = commonest(difference(seen, [...everKept, ...replaced.map(([from]) => from)]), MOST_DROPPED);
    if (dropped.length === 0) return [];
    const term = apply<string | null>("withoutWords", swapped, dropped.join(" "));
    return [{ ...term, bits: term.bits + WORD_BITS * dropped.length }];
  };
  // Where labels are cut short, only a word before the last that is kept is known to have been dropped.
  const leading = pairs.flatMap(({ words, kept }) => uniq(words.slice(0, words.lastIndexOf(kept.at(-1) ?? ""))));
  return [
    ...(replaced.length > 0 ? [swapped] : []),
    ...without(pairs.flatMap(({ words }) => uniq(words))),
    ...without(leading),
  ];
}
