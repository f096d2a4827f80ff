import { maxBy } from "es-toolkit";
import { heightOf } from "@/lib/documents/geometry";
import { CONCEPTS } from "@/lib/learning/lexicon/lexicon";
import { currencySpans } from "@/lib/learning/spans/currency-spans";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressTokens } from "./addresses";
import { opensWithCaption, type Run, senseOf } from "./captions";
import { figuresIn, kindOfFigure, textOf } from "./figures";
import { nameFrom, type Sighting } from "./proposal";

const STRENGTH = 0.31;
const TOP_LINES = 12;
const LAST_DIGITS = /(?:[*x•]{3}|ending(?: in)?)[ -]?(\d{4})\b/i;

const WORDS_IN_NAME = 5;

/** The nearest words before a figure on its line, or else over it: a form's long instruction, or a row with several sums. */
function wordsNear(doc: TokenizedDoc, phrase: Phrase): string | undefined {
  const { phrases } = phrase.line;
  const near = [...phrases.slice(0, phrases.indexOf(phrase)).reverse(), phrase.above];
  const wordsOf = ({ first, last }: Phrase) =>
    doc.tokens
      .slice(first, last + 1)
      .flatMap(({ term }) => (term.isWord && /\p{L}{2}/u.test(term.core) ? term.core : []));
  const words = near.map((each) => (each ? wordsOf(each) : [])).find((each) => each.length > 0);
  return words?.slice(0, WORDS_IN_NAME).join(" ");
}

/** What a document calls itself near its top: “Receipt”, “Credit note”, or the first word of “Invoice no. 12”. */
function documentType(doc: TokenizedDoc, phrases: Phrase[]): Run | undefined {
  const isKind = (run: Run) => {
    const { concepts, known } = senseOf(doc, run);
    return (
      known === 1 &&
      concepts.some((each) => CONCEPTS[each].sort === "document") &&
      !concepts.some((each) => CONCEPTS[each].holds)
    );
  };
  const top = phrases.filter(({ line, isProse }) => line.index < TOP_LINES && !isProse);
  const isWords = ({ first, last }: Run) =>
    doc.tokens.slice(first, last + 1).every(({ term }) => term.isWord && !term.core.includes("."));
  return [...top, ...top.map(({ first }) => ({ first, last: first }))].find((run) => isWords(run) && isKind(run));
}

/** What stands out with no caption: a date, a time, a reference or a sum by itself, the currency, and the largest words at the top. */
export function uncaptionedSightings(doc: TokenizedDoc, phrases: Phrase[]): Sighting[] {
  const of = (name: string, value: string, at: number, description: string): Sighting => {
    return { name, kind: "text", value, at, description, strength: STRENGTH };
  };
  const figures = phrases.flatMap((phrase) =>
    figuresIn(doc, phrase.first, phrase.last).flatMap((figure): Sighting[] => {
      const { shape, value, first, last } = figure;
      const isAlone = first === phrase.first && last === phrase.last;
      const isReference = shape === "code" && value.length > 4 && (isAlone || phrase.line.index < TOP_LINES);
      const isSum = isAlone && (shape === "amount" || shape === "percent" || (shape === "number" && value.length > 2));
      const caption = isSum && wordsNear(doc, phrase);
      if (caption)
        return [{ name: nameFrom(caption), kind: kindOfFigure(figure), value, at: first, caption, strength: STRENGTH }];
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
      !doc.tokens[phrase.last].term.text.endsWith(":") &&
      /^[^\d:]*\p{L}{2}[^\d:]*$/u.test(textOf(doc, phrase.first, phrase.last)),
  );
  const heads = [maxBy(top, heightOf), top.find((phrase) => !opensWithCaption(doc, phrase))].flatMap((phrase) =>
    phrase ? of("heading", textOf(doc, phrase.first, phrase.last), phrase.first, "The heading or letterhead.") : [],
  );
  const currencies = currencySpans(doc, true)
    .slice(0, 1)
    .map(({ meaning = "", first }) => of("currency", meaning, first, "The currency, as an ISO 4217 code."));
  const type = documentType(doc, phrases);
  const types = type
    ? [of("document_type", textOf(doc, type.first, type.last), type.first, "What the document calls itself.")]
    : [];
  const cards = phrases.flatMap(({ first, last }) => {
    const printed = doc.tokens.slice(first, last + 1).map(({ term }) => term.text);
    const digits = LAST_DIGITS.exec(printed.join(" "))?.[1];
    return digits ? of("last_four_digits", digits, first, "The last digits of a masked card or account number.") : [];
  });
  return [...cards, ...types, ...heads, ...currencies, ...figures];
}
