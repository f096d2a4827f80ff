import { maxBy, sumBy, uniq } from "es-toolkit";
import { z } from "zod";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { readQuantity } from "@/lib/learning/spans/locate";
import { passagesOf } from "@/lib/learning/spans/passages";

/** Words that some labels put before a quantity, as in "up to 3 days", and the words near the value that call for them. */
export const qualifierSchema = z.strictObject({ words: z.string(), cues: z.array(z.string()) });
type Qualifier = z.infer<typeof qualifierSchema>;

type Place = { candidates: Candidates; option: number };
const NEAR = { before: 8, after: 4 };
const FEWEST_LABELS = 2;

function wordsNear({ candidates: { doc, spans }, option }: Place): string[] {
  const { passageOf, placeOf } = passagesOf(doc);
  const { first, last } = spans[option];
  const near = passageOf[first].tokens.slice(Math.max(0, placeOf[first] - NEAR.before), placeOf[last] + 1 + NEAR.after);
  return near.flatMap(({ term }) => (term.isWord && term.folded.length > 3 ? term.folded : []));
}

/** The words themselves are the first cue. Another is added if it explains more labels and goes against none. */
export function learnQualifier(sightings: (Place & { label: unknown })[]): Qualifier | undefined {
  const seen = sightings.map((each) => ({ words: readQuantity(String(each.label))?.qualifier, each }));
  const words = maxBy(seen, (one) => (one.words ? seen.filter((other) => other.words === one.words).length : 0))?.words;
  if (!words) return undefined;
  const near = (isQualified: boolean) =>
    seen.flatMap((one) => ((one.words === words) === isQualified ? [wordsNear(one.each)] : []));
  const own = words.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const [unexplained, plain] = [near(true).filter((some) => !own.some((cue) => some.includes(cue))), near(false)];
  const count = (cue: string) => sumBy(unexplained, (some) => Number(some.includes(cue)));
  const others = uniq(unexplained.flat()).filter((cue) => count(cue) >= FEWEST_LABELS && !plain.flat().includes(cue));
  const other = maxBy(others, count);
  return { words, cues: other ? [...own, other] : own };
}

export const qualified = (text: string, qualifier: Qualifier | undefined, place: Place): string =>
  qualifier?.cues.some((cue) => wordsNear(place).includes(cue)) ? qualifier.words + text : text;
