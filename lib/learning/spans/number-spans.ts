import { hasThousandths } from "@/lib/values/currencies";
import { type DecimalMark, inferDecimalMark, readNumber, withSign } from "@/lib/values/numbers";
import { plainFigures } from "@/lib/values/plain-figures";
import { type Run, signOf, withCurrency } from "./signs";
import type { ParsedNumber, Span } from "./span";
import { remember, type TokenizedDoc } from "./tokenized-doc";

/** The decimal mark that a document's own numbers prove. */
export const decimalMarkOf = (doc: TokenizedDoc): DecimalMark | null =>
  remember(doc, "decimal mark", () =>
    inferDecimalMark(doc.tokens.flatMap(({ term }) => (term.hasDigit ? term.core : []))),
  );

/** A token's digits and currency, without what `signOf` reads. */
const unsigned = (core: string) =>
  plainFigures(core)
    .replace(/^(\D*?)[-(]/, "$1")
    .replace(/(?<=\d)(?:%|cr|dr|db)$|(?<=\d)[-)](?=\D+$)/i, "");

type NumberSpan = Span & { parsed: ParsedNumber };

function spanOf(doc: TokenizedDoc, digits: Run, text: string): NumberSpan | null {
  const pageMark = decimalMarkOf(doc);
  let number = readNumber(text, pageMark ?? ".");
  if (!number) return null;
  const beside = number.currency ? null : withCurrency(doc, digits);
  const currency = beside?.currency ?? number.currency;
  // Money seldom has three decimals, so `1.234 €` is over a thousand unless the page shows otherwise.
  if (number.either && currency && !pageMark) {
    const { separator } = number.either;
    number = readNumber(text, hasThousandths(currency) ? separator : separator === "." ? "," : ".") ?? number;
  }
  const { first, last, sign } = { sign: undefined, ...(beside ?? digits), ...signOf(doc, beside ?? digits) };
  const signed = withSign(number.digits, sign === "minus" || sign === "brackets");
  const parsed = { number: { ...number, currency, digits: signed, value: Number(signed) }, ...(sign && { sign }) };
  return { first, last, down: false, parsed };
}

/** The numbers that begin at a token, shortest first. Spaces group thousands in many countries, and OCR puts one after a decimal mark. */
function spansFrom(doc: TokenizedDoc, first: number): (NumberSpan & { end: number })[] {
  const { term, phrase } = doc.tokens[first];
  const texts = [unsigned(term.core)];
  let text = texts[0] + term.trail;
  for (let end = first + 1; end <= phrase.last && /^\D{0,4}\d{1,3}(?: \d{3})*[.,]?$/.test(text); end++) {
    const next = doc.tokens[end].term;
    const endsInDigit = /\d$/.test(text);
    if (!(endsInDigit ? /^(?:\d{3}(?!\d)|[.,]\d\d$)/ : /^\d{2,3}(?!\d)/).test(next.text)) break;
    texts.push(text + (endsInDigit && /^\d/.test(next.text) ? " " : "") + unsigned(next.core));
    text = texts[texts.length - 1] + next.trail;
  }
  return texts.flatMap((each, more) => {
    const span = spanOf(doc, { first, last: first + more }, each);
    return span ? { ...span, end: first + more } : [];
  });
}

/** `2 150.00` may be a count and a price. With a sign or a currency before it, or in three groups, it is one number. */
function isOneNumber(doc: TokenizedDoc, start: number, whole: NumberSpan & { end: number }): boolean {
  const { number, sign } = whole.parsed;
  const opens = whole.first < start || /^\D/.test(doc.tokens[start].term.text);
  return number.grouped && (whole.end - start > 1 || (opens && sign !== "dash" && sign !== "aside"));
}

/** `$63 05` may have lost its decimal mark. */
function withLostMark({ tokens }: TokenizedDoc, { last, parsed: { number } }: NumberSpan): string | undefined {
  const next = tokens[last + 1]?.phrase === tokens[last].phrase ? tokens[last + 1].term.text : "";
  const isCut =
    number.currency && number.decimals === 0 && /\d$/.test(tokens[last].term.text) && /^\d\d(?!\d)/.test(next);
  return isCut ? `${number.digits}.${next.slice(0, 2)}` : undefined;
}

/** Numbers with their currency and sign, where those stand beside them. */
export function numberSpans(doc: TokenizedDoc): Span[] {
  const spans: Span[] = [];
  let within = { end: -1, digits: "", isOne: false };
  for (const { index, term } of doc.tokens) {
    if (!term.hasDigit || (within.isOne && index <= within.end)) continue;
    const own = spansFrom(doc, index);
    const whole = own.at(-1);
    if (whole && whole.end > Math.max(index, within.end))
      within = { end: whole.end, digits: whole.parsed.number.digits, isOne: isOneNumber(doc, index, whole) };
    for (const { end, ...span } of own) {
      const isPart = index <= within.end && span.parsed.number.digits !== within.digits && end <= within.end;
      span.parsed.partOf = isPart ? within.digits : withLostMark(doc, span);
      if (!(isPart && within.isOne)) spans.push(span);
    }
  }
  return spans;
}

/** All that a printed number could be, whatever its separator and its sign turn out to mean. */
export function numberKeys({ number: { digits, either }, sign }: ParsedNumber): string[] {
  const sizes = either ? [either.groups, either.decimal] : [digits];
  return sizes.flatMap((size) =>
    sign ? [withSign(size, false), withSign(size, true)] : withSign(size, digits[0] === "-"),
  );
}
