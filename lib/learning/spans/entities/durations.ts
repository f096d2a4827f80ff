import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { KINDS } from "@/lib/values/kinds/kinds";
import { readNumber } from "@/lib/values/numbers";
import { type Entity, runFrom, spanOver, wordSet } from "./entity";

const COUNTING = [
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
  "first second third fourth fifth sixth seventh eighth ninth tenth",
  "ein/eine/einem/einen/eines zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn",
  "un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze",
  "uno/una dos tres cuatro cinco seis siete ocho nueve diez - doce trece catorce quince",
  "- due tre quattro cinque sei sette otto nove dieci undici dodici",
  "een twee drie vier vijf zes zeven acht negen tien elf twaalf",
  "um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze",
];
const TENS = [
  "- twenty thirty forty fifty sixty seventy eighty ninety",
  "- zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig",
  "- vingt trente quarante cinquante soixante",
  "- veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
];
const valuesOf = (lists: string[], step: number) =>
  lists.flatMap((list) =>
    list.split(" ").flatMap((words, at) => words.split("/").map((word) => [word, step * (at + 1)] as const)),
  );
const SPELLED = new Map([...valuesOf(COUNTING, 1), ...valuesOf(TENS, 10), ["hundred", 100]]);
const ORDINALS = wordSet(COUNTING[1]);

const ENGLISH_UNIT = /^(?:minute|hour|day|week|month|year)s?$/i;

/** Units that are also common words, as "an" and "second" are, do not count. */
export const isTimeUnit = (word: string): boolean =>
  !/^(?:an|h|mo|sec|second|min|tag)$/i.test(word) && KINDS.duration.meaningOf(`1 ${word}`) !== null;

/** Words that may stand between a number and its unit, as in "twelve consecutive months". */
const BETWEEN = wordSet("calendar consecutive full additional further successive whole business working more");
const LONGEST = 9;

/** The tokens of a duration that begins a run, with what it says. */
function readDuration(run: Token[]): { length: number; count: string; unit: string } | null {
  let [spelled, figure, isOrdinal] = [0, "", false];
  for (const [at, { term }] of run.entries()) {
    for (const part of term.core.toLowerCase().split(/[-‑)]+|(?<=\d)(?=\p{L})/u)) {
      const count = figure || (spelled > 0 ? String(spelled) : "");
      const value = SPELLED.get(part);
      if (count && part === "anniversary") return { length: at + 1, count, unit: "year" };
      // "The first day" and "the 5th day" are dates.
      if (count && /^\p{L}+$/u.test(part) && (isTimeUnit(part) || (part === "an" && /^une?$/i.test(run[0].term.core))))
        return isOrdinal ? null : { length: at + 1, count, unit: part };
      if (value && !figure && part !== "-") spelled = value === 100 ? (spelled || 1) * 100 : spelled + value;
      else if (/^\d{1,3}(?:[.,]\d\d?)?$/.test(part) && !figure) figure = part;
      else if (/^(?:st|nd|rd|th)$/.test(part) && figure) isOrdinal = true;
      else if (!count || !(BETWEEN.has(part) || (part === "and" && spelled === 100) || (value && term.lead === "(")))
        return null;
      isOrdinal ||= ORDINALS.has(part) && !run[at + 1]?.term.hasDigit && !SPELLED.has(run[at + 1]?.term.folded);
      if (ORDINALS.has(part) && !isOrdinal) return null;
    }
    if (/[.,;:]/.test(term.trail)) return null;
  }
  return null;
}

/** An English unit agrees with its number, so that "a 30-day notice" gives "30 days". */
const agreeing = (unit: string, count: number) =>
  ENGLISH_UNIT.test(unit) ? unit.replace(/s?$/, count === 1 ? "" : "s") : unit;

/** Lengths of time: `30 days`, `one hundred eighty (180) calendar days`, `a two-year term`, `the third anniversary`. */
export function durationsIn(doc: TokenizedDoc): Entity[] {
  const found: Entity[] = [];
  for (let at = 0; at < doc.tokens.length; at++) {
    const { core, hasDigit, folded } = doc.tokens[at].term;
    if (!hasDigit && !SPELLED.has(folded) && !SPELLED.has(core.split("-")[0].toLowerCase())) continue;
    const run = runFrom(doc, doc.tokens[at], LONGEST);
    const duration = readDuration(run);
    const number = duration && readNumber(duration.count);
    if (!number) continue;
    const span = spanOver(doc, run.slice(0, duration.length));
    const printed = doc.tokens[span.last].term.core;
    const unit = /^\p{Lu}\p{Ll}+$/u.test(printed) && !ENGLISH_UNIT.test(duration.unit) ? printed : duration.unit;
    found.push({ ...span, kind: "duration", parsed: { number, unit: agreeing(unit, number.value) } });
    if (span.last - at < LONGEST) at = span.last;
  }
  return found;
}
