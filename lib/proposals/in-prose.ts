import { CONCEPTS } from "@/lib/learning/lexicon/lexicon";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { type Run, senseOf } from "./captions";
import { figuresIn, kindOfFigure, textOf } from "./figures";
import { nameFrom, type Sighting } from "./proposal";

const REACH = 5;
/** A sentence names its figures loosely, so they are offered but not ticked. */
const STRENGTH = 0.34;

/** The known words just before a figure, as in “a late fee of $25” and “your policy number is 5512”. */
function wordsBefore(doc: TokenizedDoc, first: number): Run | undefined {
  const words: number[] = [];
  for (let at = first - 1; at >= Math.max(0, first - REACH); at--) {
    const { term } = doc.tokens[at];
    const isKnown = senseOf(doc, { first: at, last: at }).concepts.some((each) => !["from", "to"].includes(each));
    const isShortened = at === first - 1 && isKnown;
    if (!term.isWord || (term.trail !== "" && !isShortened) || (words.length > 0 && !isKnown)) break;
    if (isKnown) words.unshift(at);
  }
  return words.length > 0 ? { first: words[0], last: words[words.length - 1] } : undefined;
}

/** Dates, amounts, rates and references in sentences, named by the words before them. */
export const proseSightings = (doc: TokenizedDoc): Sighting[] =>
  figuresIn(doc, 0, doc.tokens.length).flatMap((figure): Sighting[] => {
    const { shape, value, first: at } = figure;
    if (!doc.tokens[at].phrase.isProse || !["date", "amount", "percent", "code"].includes(shape)) return [];
    const sighting = { kind: kindOfFigure(figure), value, strength: STRENGTH, at };
    const words = wordsBefore(doc, at);
    if (!words) return shape === "date" ? [{ ...sighting, name: "date", description: "A date in the text." }] : [];
    const holds = senseOf(doc, words).concepts.flatMap((concept) => CONCEPTS[concept].holds ?? []);
    if (shape === "code" && !holds.includes("code")) return [];
    const caption = textOf(doc, words.first, words.last);
    return [{ ...sighting, name: nameFrom(holds.length > 0 ? caption : `${caption} ${shape}`), caption }];
  });
