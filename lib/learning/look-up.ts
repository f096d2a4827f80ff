import { maxBy } from "es-toolkit";
import type { Page } from "@/lib/documents/page";
import type { Scalar } from "@/lib/values/json";
import { foldText, similarity } from "@/lib/values/text";
import { findPrinted } from "./find-printed";
import { spanText, tokenAfter } from "./spans/span";
import { remember, type TokenizedDoc, tokenize } from "./spans/tokenized-doc";

/** How a value stands on a document's pages. */
export type LookUp = {
  isPrinted: boolean;
  /** For each place where it is spelled out, what stands before and after it in the same run of words. */
  neighbours: { before: string; after: string }[];
  /** For a value that is not printed, the text most like it, and whether that text was surely read right. */
  nearest?: { text: string; isSure: boolean };
};

function phrasesOf(doc: TokenizedDoc) {
  return remember(doc, "phrase texts", () =>
    doc.lines.flatMap(({ phrases }) =>
      phrases.map(({ first, last }) => {
        const tokens = doc.tokens.slice(first, last + 1);
        const text = tokens.map(({ term, glued }, index) => (glued || index === 0 ? "" : " ") + term.text).join("");
        return { text, folded: foldText(text) };
      }),
    ),
  );
}

const MOST_PLACES = 20;

/** The text with a point for each point or comma before a digit, and a space for all else but letters and digits. */
const masked = (text: string) =>
  text.replace(/([.,](?=\d))|[^\p{L}\p{N}]/gu, (mark, inNumber) => (inNumber ? "." : " ".repeat(mark.length)));

function neighboursOf(doc: TokenizedDoc, value: string): LookUp["neighbours"] {
  const folded = foldText(value);
  const runs = value.match(/[\p{L}\p{N}]+/gu);
  if (!runs) return [];
  // It is matched against masked text, since a pattern with Unicode classes takes milliseconds to compile.
  const pattern = new RegExp(`(?<![^ .])${runs.join("[ .]{0,4}")}(?![^ ])`, "i");
  return phrasesOf(doc)
    .flatMap(({ text, folded: whole }) => {
      const match = whole.includes(folded) && pattern.exec(masked(text));
      return match ? [{ before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) }] : [];
    })
    .slice(0, MOST_PLACES);
}

const CLOSE = 0.75;

/** Runs of tokens along the lines, or down a column, about as long as the value. */
function nearestTo(doc: TokenizedDoc, value: string): LookUp["nearest"] {
  const wanted = foldText(value);
  const starts = doc.tokens.filter(({ term }) => term.folded !== "");
  const runs = starts.flatMap(({ index: first, phrase }) =>
    (phrase.below ? [false, true] : [false]).flatMap((down) => {
      const found = [];
      let text = "";
      for (let last = first; last >= 0 && text.length * CLOSE < wanted.length; last = tokenAfter(doc, last, down)) {
        text += doc.tokens[last].term.folded;
        if (text.length >= wanted.length * CLOSE)
          found.push({ span: { first, last, down }, text, like: similarity(wanted, text) });
      }
      return found.filter(({ like }) => like >= CLOSE);
    }),
  );
  const best = maxBy(runs, ({ like }) => like);
  if (!best) return undefined;
  const places = new Set(runs.filter(({ text }) => text === best.text).map(({ span }) => doc.tokens[span.last].phrase));
  const { page } = doc.tokens[best.span.first].phrase.line;
  return { text: spanText(doc, best.span), isSure: !page.scanned || places.size > 1 };
}

export function lookUp(pages: Page[], value: Scalar): LookUp {
  const doc = tokenize(pages);
  const neighbours = neighboursOf(doc, String(value));
  const isPrinted = neighbours.length > 0 || findPrinted(pages, value).length > 0;
  return { isPrinted, neighbours, nearest: isPrinted ? undefined : nearestTo(doc, String(value)) };
}
