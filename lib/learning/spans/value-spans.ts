import { type PrintedDate, readDate, readMonth } from "@/lib/values/dates";
import type { Kind } from "@/lib/values/kinds/kind";
import { readNumber } from "@/lib/values/numbers";
import { SPELLED } from "@/lib/values/spelled-numbers";
import { type Span, spanText, tokenAfter } from "./span";
import type { TokenizedDoc } from "./tokenized-doc";

/** The last tokens of the runs from `first` that stay in a phrase or a paragraph, longest first. */
function runEnds(doc: TokenizedDoc, first: number, most: number): number[] {
  const ends = [first];
  for (let at = first; ends.length < most; ends.unshift(at)) {
    const { phrase } = doc.tokens[at];
    at = at < phrase.last || phrase.isProse ? tokenAfter(doc, at, false) : -1;
    if (at < 0) break;
  }
  return ends;
}

/** Also reads `20200329`, which is a date only where one is being looked for. */
export const readPrintedDate = (text: string): PrintedDate | null =>
  readDate(text.trim().replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3"));

export function dateSpans(doc: TokenizedDoc): Span[] {
  const { tokens } = doc;
  const spans: Span[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const { core, hasDigit, isWord } = tokens[first].term;
    if (!hasDigit && !(isWord && tokens[first + 1]?.term.hasDigit && readMonth(core))) continue;
    const whole = hasDigit && core.length >= 6 && readPrintedDate(core);
    if (whole) spans.push({ first, last: first, down: false, parsed: { date: whole } });
    if (whole || core.length > 10 || /[:$%]/.test(core)) continue;
    for (const last of runEnds(doc, first, 6)) {
      if (last === first || !/\d\d(?:[日일])?$|\d[日일]$/.test(tokens[last].term.core)) continue;
      const date = readDate(spanText(doc, { first, last, down: false }));
      if (!date) continue;
      spans.push({ first, last, down: false, parsed: { date } });
      first = last;
      break;
    }
  }
  return spans;
}

/** The longest runs of words that a kind of field can read. */
export function kindSpans(doc: TokenizedDoc, { mayStartAt, meaningOf }: Kind): Span[] {
  const spans: Span[] = [];
  for (let first = 0; first < doc.tokens.length; first++) {
    if (mayStartAt && !mayStartAt(doc.tokens[first].term.core)) continue;
    for (const last of runEnds(doc, first, 10)) {
      const meaning = doc.tokens[last].term.core && meaningOf(spanText(doc, { first, last, down: false }));
      if (!meaning) continue;
      spans.push({ first, last, down: false, meaning });
      first = last;
      break;
    }
  }
  return spans;
}

/** A number in digits or words, then its unit: `30 days`, `thirty (30) days`, `30-day`. */
export function quantitySpans(doc: TokenizedDoc): Span[] {
  const { tokens } = doc;
  const spans: Span[] = [];
  const numberIn = (text: string) => readNumber(String(SPELLED.get(text.toLowerCase().replace("-", "")) ?? text));
  for (let first = 0; first < tokens.length; first++) {
    const { term } = tokens[first];
    if (!term.hasDigit && !SPELLED.has(term.folded) && !term.core.includes("-")) continue;
    const joined = numberIn(term.core) ? null : /^(.*?\d|.+(?=-))-?(\p{L}+)$/u.exec(term.core);
    let number = numberIn(joined?.[1] ?? term.core);
    if (!number) continue;
    let last = first;
    if (!joined) {
      last = tokenAfter(doc, first, false);
      const repeated = last >= 0 && tokens[last].term.lead === "(" && numberIn(tokens[last].term.core);
      if (repeated) [number, last] = [repeated, tokenAfter(doc, last, false)];
      if (last < 0 || !tokens[last].term.isWord || /[.,;:]/.test(tokens[last - 1].term.trail)) continue;
    }
    const unit = joined?.[2] ?? tokens[last].term.core;
    if (/^(?:st|nd|rd|th)$/.test(unit) || tokens[last].term.wordClass === "grammar") continue;
    spans.push({ first, last, down: false, parsed: { number, unit } });
    first = last;
  }
  return spans;
}
