import { type PrintedDate, readDate, readMonth } from "@/lib/values/dates";
import { inferDecimalMark, isCurrency, readNumber } from "@/lib/values/numbers";
import type { Sheet } from "./sheet";
import { type Span, spanText, tokenAfter } from "./span";

/** The last tokens of the runs from `first` that stay in a phrase or a paragraph, longest first. */
function runEnds(sheet: Sheet, first: number, most: number): number[] {
  const ends = [first];
  for (let at = first; ends.length < most; ends.unshift(at)) {
    const { phrase } = sheet.tokens[at];
    at = at < phrase.last || phrase.isProse ? tokenAfter(sheet, at, false) : -1;
    if (at < 0) break;
  }
  return ends;
}

/** Also reads `20200329`, which is a date only where one is being looked for. */
export const readPrintedDate = (text: string): PrintedDate | null =>
  readDate(text.trim().replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3"));

export function dateSpans(sheet: Sheet): Span[] {
  const { tokens } = sheet;
  const spans: Span[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const { core, hasDigit, isWord } = tokens[first].term;
    if (!hasDigit && !(isWord && tokens[first + 1]?.term.hasDigit && readMonth(core))) continue;
    const whole = hasDigit && core.length >= 6 && readPrintedDate(core);
    if (whole) spans.push({ first, last: first, down: false, reading: { date: whole } });
    if (whole || core.length > 10 || /[:$%]/.test(core)) continue;
    for (const last of runEnds(sheet, first, 6)) {
      if (last === first || !/\d\d(?:[日일])?$|\d[日일]$/.test(tokens[last].term.core)) continue;
      const date = readDate(spanText(sheet, { first, last, down: false }));
      if (!date) continue;
      spans.push({ first, last, down: false, reading: { date } });
      first = last;
      break;
    }
  }
  return spans;
}

/** Numbers with their currency, if it stands beside them. The document's other numbers settle what `1.234` means. */
export function numberSpans(sheet: Sheet): Span[] {
  const { tokens } = sheet;
  const numeric = tokens.filter(({ term }) => term.hasDigit);
  const mark = inferDecimalMark(numeric.map(({ term }) => term.core)) ?? ".";
  const spans: Span[] = [];
  for (const { index, phrase, term } of numeric) {
    const add = (end: number, text: string) => {
      const before =
        index > phrase.first && !tokens[index - 1].term.hasDigit && isCurrency(tokens[index - 1].term.core);
      const after = !before && end < phrase.last && isCurrency(tokens[end + 1].term.core);
      const number = readNumber(text, mark);
      if (!number) return;
      const bare = number.currency === "";
      const [first, last] = [bare && before ? index - 1 : index, bare && after ? end + 1 : end];
      if (first < index || last > end) number.currency = tokens[before ? first : last].term.core;
      spans.push({ first, last, down: false, reading: { number } });
    };
    const negative = /[.,]\d\d$/.test(term.core) && /^(?:\(.*\)|.*\d-)$/.test(term.text);
    add(index, negative ? term.text : term.core.replace(/%$/, ""));
    // Spaces group the thousands in many countries, and OCR puts one after a decimal mark.
    let text = term.text;
    for (let end = index + 1; end <= phrase.last && /^\D{0,3}\d{1,3}(?: \d{3})*[.,]?$/.test(text); end++) {
      const next = tokens[end].term;
      if (!(/\d$/.test(text) ? /^(?:\d{3}(?!\d)|[.,]\d\d$)/ : /^\d{2,3}(?!\d)/).test(next.text)) break;
      text += (/\d$/.test(text) && /^\d/.test(next.text) ? " " : "") + next.text;
      add(end, text);
    }
  }
  return spans;
}

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SPELLED = new Map([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.flatMap((tens, i) => ["", ...SMALL.slice(1, 10)].map((ones, j) => [tens + ones, 20 + 10 * i + j] as const)),
]);

/** A number in digits or words, then its unit: `30 days`, `thirty (30) days`, `30-day`. */
export function quantitySpans(sheet: Sheet): Span[] {
  const { tokens } = sheet;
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
      last = tokenAfter(sheet, first, false);
      const repeated = last >= 0 && tokens[last].term.lead === "(" && numberIn(tokens[last].term.core);
      if (repeated) [number, last] = [repeated, tokenAfter(sheet, last, false)];
      if (last < 0 || !tokens[last].term.isWord || /[.,;:]/.test(tokens[last - 1].term.trail)) continue;
    }
    const unit = joined?.[2] ?? tokens[last].term.core;
    if (/^(?:st|nd|rd|th)$/.test(unit) || tokens[last].term.wordClass === "grammar") continue;
    spans.push({ first, last, down: false, reading: { number, unit } });
    first = last;
  }
  return spans;
}
