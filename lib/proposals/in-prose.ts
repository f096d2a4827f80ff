import { CONCEPTS } from "@/lib/learning/lexicon/lexicon";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { senseOf } from "./captions";
import { figuresIn, kindOfFigure, textOf } from "./figures";
import { nameFrom, type Sighting } from "./proposal";

const REACH = 5;
/** A sentence names its figures loosely, so they are offered but not ticked. */
const STRENGTH = 0.34;

/** Dates, amounts and rates in sentences, named by the known words just before them: “a late fee of $25”. */
export const proseSightings = (doc: TokenizedDoc): Sighting[] =>
  figuresIn(doc, 0, doc.tokens.length).flatMap((figure): Sighting[] => {
    if (!doc.tokens[figure.first].phrase.isProse || !["date", "amount", "percent"].includes(figure.shape)) return [];
    const words: number[] = [];
    for (let at = figure.first - 1; at >= Math.max(0, figure.first - REACH); at--) {
      const { term } = doc.tokens[at];
      const isKnown = senseOf(doc, { first: at, last: at }).concepts.some((each) => !["from", "to"].includes(each));
      if (!term.isWord || term.trail !== "" || (words.length > 0 && !isKnown)) break;
      if (isKnown) words.unshift(at);
    }
    if (words.length === 0) return [];
    const [first, last] = [words[0], words[words.length - 1]];
    const saysWhat = senseOf(doc, { first, last }).concepts.some((concept) => CONCEPTS[concept].holds);
    const caption = textOf(doc, first, last);
    const name = nameFrom(saysWhat ? caption : `${caption} ${figure.shape}`);
    return [{ name, kind: kindOfFigure(figure), value: figure.value, strength: STRENGTH, at: figure.first, caption }];
  });
