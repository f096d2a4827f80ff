import { maxBy } from "es-toolkit";
import { heightOf } from "@/lib/documents/geometry";
import { currencySpans } from "@/lib/learning/spans/currency-spans";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressTokens } from "./addresses";
import { opensWithCaption } from "./captions";
import { figuresIn, kindOfFigure, textOf } from "./figures";
import type { Sighting } from "./proposal";

const STRENGTH = 0.31;
const TOP_LINES = 12;

/** What stands out with no caption: a date, a time, a reference by itself, the currency, and the largest words at the top. */
export function uncaptionedSightings(doc: TokenizedDoc, phrases: Phrase[]): Sighting[] {
  const of = (name: string, value: string, at: number, description: string): Sighting => {
    return { name, kind: "text", value, at, description, strength: STRENGTH };
  };
  const figures = phrases.flatMap((phrase) =>
    figuresIn(doc, phrase.first, phrase.last).flatMap((figure): Sighting[] => {
      const { shape, value, first, last } = figure;
      const isAlone = first === phrase.first && last === phrase.last;
      const isReference = shape === "code" && value.length > 4 && (isAlone || phrase.line.index < TOP_LINES);
      const stands = shape === "date" || shape === "time" || isReference;
      if (!stands || phrase.isProse || addressTokens(doc).has(first)) return [];
      const name = isReference ? "reference" : shape;
      return [{ ...of(name, value, first, `A ${name} that has no caption.`), kind: kindOfFigure(figure) }];
    }),
  );
  const top = phrases.filter(
    (phrase) =>
      phrase.line.index < TOP_LINES &&
      !phrase.isProse &&
      /^[^\d:]*\p{L}{2}[^\d:]*$/u.test(textOf(doc, phrase.first, phrase.last)),
  );
  const heads = [maxBy(top, heightOf), top.find((phrase) => !opensWithCaption(doc, phrase))].flatMap((phrase) =>
    phrase ? of("heading", textOf(doc, phrase.first, phrase.last), phrase.first, "The heading or letterhead.") : [],
  );
  const currencies = currencySpans(doc, true)
    .slice(0, 1)
    .map(({ meaning = "", first }) => of("currency", meaning, first, "The currency, as an ISO 4217 code."));
  return [...heads, ...currencies, ...figures];
}
