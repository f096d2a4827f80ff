import { uniqBy } from "es-toolkit";
import type { PrintedKind } from "@/lib/config/formula";
import type { Page } from "@/lib/documents/page";
import { candidatesOf, dayOrdersOf } from "@/lib/learning/spans/candidates";
import { entitiesIn } from "@/lib/learning/spans/entities/entities";
import { type Span, spanText } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc, tokenize } from "@/lib/learning/spans/tokenized-doc";
import { writeDate } from "@/lib/values/dates";
import { wordsOf } from "@/lib/values/formula-functions";

/** A value as a formula takes it, with the word before it. */
export type PrintedValue = { value: string; caption: string };

/** Past this many of a kind, a document's values would fit any rule by chance. */
const MOST_VALUES = 200;

/** The phrases of a document, each cut after a caption's colon. */
function phraseSpans({ lines, tokens }: TokenizedDoc): Span[] {
  return lines
    .flatMap(({ phrases }) => phrases.filter(({ isProse }) => !isProse))
    .map(({ first, last }) => {
      const colon = tokens.slice(first, last).findIndex(({ term }) => term.text.endsWith(":"));
      return { first: first + colon + 1, last, down: false };
    });
}

function spansOf(doc: TokenizedDoc, kind: PrintedKind): Span[] {
  if (kind === "duration") return entitiesIn(doc).filter((entity) => entity.kind === kind);
  if (kind === "text") return phraseSpans(doc);
  return candidatesOf(doc, kind === "code" ? { as: kind, words: 1 } : { as: kind }).spans;
}

function readingsOf(doc: TokenizedDoc, span: Span, kind: PrintedKind): string[] {
  const { parsed } = span;
  if (!parsed || kind === "code") return [spanText(doc, span)];
  if ("date" in parsed)
    return dayOrdersOf(doc)
      .slice(0, 2)
      .map((order) => writeDate(parsed.date[order]));
  return [kind === "duration" ? `${parsed.number.digits} ${parsed.unit}` : parsed.number.digits];
}

export function printedValues(pages: Page[], kind: PrintedKind): PrintedValue[] {
  const doc = tokenize(pages);
  return remember(doc, `printed ${kind}`, () => {
    const all = spansOf(doc, kind).flatMap((span) => {
      const caption = doc.tokens[span.first - 1]?.term.folded ?? "";
      return readingsOf(doc, span, kind).map((value) => ({ value, caption }));
    });
    const kept = new Set([...new Set(all.map(({ value }) => value))].slice(0, MOST_VALUES));
    return uniqBy(
      all.filter(({ value }) => kept.has(value)),
      ({ value, caption }) => `${caption} ${value}`,
    );
  });
}

const wordsIn = (text: string): string[] => wordsOf(text.toLowerCase());

function textOf(pages: Page[]): string {
  const doc = tokenize(pages);
  return remember(doc, "running text", () =>
    doc.tokens.map(({ term, glued }) => (glued ? "" : " ") + term.text).join(""),
  );
}

const wordsOn = (pages: Page[]) => remember(tokenize(pages), "plain words", () => wordsIn(textOf(pages)));

export const isVerbatim = (pages: Page[], text: string): boolean => textOf(pages).includes(text);

/** The words that a rule may ask for with `says`. */
export const vocabularyOf = (pages: Page[]): string[] =>
  remember(tokenize(pages), "vocabulary", () =>
    [...new Set(wordsOn(pages))].filter((word) => /^\p{L}{3,}$/u.test(word)),
  );

/** Those of the phrases whose words stand in the document in that order, whatever their case and punctuation. */
export function phrasesSaid(pages: Page[], phrases: string[]): string[] {
  const text = phrases.length > 0 ? ` ${wordsOn(pages).join(" ")} ` : "";
  return phrases.filter((phrase) => text.includes(` ${wordsIn(phrase).join(" ")} `));
}
