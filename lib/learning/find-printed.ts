import { range, sumBy, uniq } from "es-toolkit";
import type { Page, Source } from "@/lib/documents/page";
import { type PrintedDate, readDate, writeDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { type PrintedNumber, readNumber } from "@/lib/values/numbers";
import { foldText, similarity } from "@/lib/values/text";
import { indexBy } from "./index-by";
import { numberKeys, numberSpans } from "./spans/number-spans";
import { type Span, spanSource, tokenAfter } from "./spans/span";
import { remember, type TokenizedDoc, tokenize } from "./spans/tokenized-doc";
import { dateSpans, quantitySpans } from "./spans/value-spans";

/** `line` counts the lines of all the pages given, from 0. */
export type Printed = Source & { line: number };

const LONGEST_WORD = 60;
const NEAR = 0.9;

const dateKeys = (date: PrintedDate) => uniq(date.orders.map((order) => writeDate(date[order], "YY-MM-DD")));
/** A sign is often printed as a bracket, or only implied by the caption. */
const numberKey = ({ digits }: Pick<PrintedNumber, "digits">) => digits.replace("-", "");

function keysOf({ parsed }: Span): string[] {
  if (!parsed) return [];
  if ("date" in parsed) return dateKeys(parsed.date);
  return uniq(numberKeys(parsed).map((digits) => numberKey({ digits }) + foldText(parsed.unit ?? "")));
}

/** Runs of whole words that begin like the text and pass `fits` as a whole, along the lines or down a column. */
function runsLike(doc: TokenizedDoc, folded: string, fits: (run: string) => boolean): Span[] {
  const { tokens } = doc;
  const byWord = remember(doc, "printed words", () => indexBy(tokens, ({ term }) => [term.folded]));
  const starts = range(Math.min(folded.length, LONGEST_WORD)).flatMap(
    (end) => byWord.get(folded.slice(0, end + 1)) ?? [],
  );
  return starts.flatMap(({ index: first }) => {
    for (const down of [false, true]) {
      let run = "";
      for (let last = first; last >= 0 && run.length < folded.length; last = tokenAfter(doc, last, down)) {
        run += tokens[last].term.folded;
        if (fits(run)) return [{ first, last, down }];
      }
    }
    return [];
  });
}

const digitsOf = (text: string) => text.replace(/\D/g, "");

/** Where the text is spelled out, or failing that on a scan, where OCR has it with a slip or two but the same digits. */
function spelling(doc: TokenizedDoc, folded: string): Span[] {
  const exact = runsLike(doc, folded, (run) => run === folded);
  if (exact.length > 0 || !doc.pages.some(({ scanned }) => scanned)) return exact;
  const isNear = (run: string) =>
    run.length >= folded.length - 1 && digitsOf(run) === digitsOf(folded) && similarity(run, folded) >= NEAR;
  return runsLike(doc, folded, isNear);
}

function spansOf(doc: TokenizedDoc, text: string): Span[] {
  const byMeaning = remember(doc, "printed meanings", () =>
    indexBy([...dateSpans(doc), ...numberSpans(doc), ...quantitySpans(doc)], keysOf),
  );
  const date = readDate(text);
  const number = date ? null : readNumber(text);
  const keys = date ? dateKeys(date) : [number ? numberKey(number) : foldText(text)];
  const meant = uniq(keys.flatMap((key) => byMeaning.get(key) ?? []));
  // Digits alone do not make a number: 27.80 is not 2780.
  return number ? meant : [...meant, ...spelling(doc, foldText(text))];
}

/** Everywhere that a value is printed, in reading order: dates and numbers by what they mean, text by its letters. */
export function findPrinted(pages: Page[], value: Scalar): Printed[] {
  if (value === null || typeof value === "boolean") return [];
  const doc = tokenize(pages);
  const lineOf = ({ first }: Span) => {
    const { pageIndex, onPage } = doc.tokens[first].phrase.line;
    return onPage + sumBy(pages.slice(0, pageIndex), ({ lines }) => lines.length);
  };
  return remember(doc, `printed: ${value}`, () =>
    spansOf(doc, String(value))
      .sort((a, b) => a.first - b.first)
      .map((span) => ({ ...spanSource(doc, span), line: lineOf(span) })),
  );
}
