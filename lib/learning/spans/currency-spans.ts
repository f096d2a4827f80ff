import { currenciesOf } from "@/lib/values/currencies";
import { kindsAt, maskOf } from "./entities/entities";
import { numberSpans } from "./number-spans";
import type { Span } from "./span";
import { remember, type TokenizedDoc } from "./tokenized-doc";

/** Each currency's sign or code, at the amount that has it or by itself. */
const signsIn = (doc: TokenizedDoc) =>
  remember(doc, "currency signs", () => {
    const signs = new Map<number, string>();
    for (const { first, parsed } of numberSpans(doc))
      if (parsed && "number" in parsed && parsed.number.currency) signs.set(first, parsed.number.currency);
    const { starts } = kindsAt(doc);
    for (const { index, term } of doc.tokens) if (starts[index] & maskOf(["currency"])) signs.set(index, term.core);
    return signs;
  });

/** The codes that a sign could stand for in a document, likeliest first. One that the document also prints settles it. */
export function codesFor(doc: TokenizedDoc, sign: string): string[] {
  const codes = currenciesOf(sign);
  const printed = remember(doc, "currencies printed", () => new Set(signsIn(doc).values()));
  const shown = codes.filter((code) => printed.has(code));
  return shown.length > 0 ? shown : codes;
}

export const signAt = (doc: TokenizedDoc, index: number): string => signsIn(doc).get(index) ?? "";

/** A document's currencies, meant as their ISO 4217 codes or as they are printed. */
export const currencySpans = (doc: TokenizedDoc, asCode: boolean): Span[] =>
  [...signsIn(doc)].map(([at, sign]) => ({
    first: at,
    last: at,
    down: false,
    meaning: asCode ? (codesFor(doc, sign)[0] ?? sign) : sign,
  }));
