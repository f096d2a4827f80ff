import { countBy, groupBy, range, uniq } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { FUNCTIONS } from "@/lib/values/formula-functions";
import { foldText } from "@/lib/values/text";
import { measuresOf } from "./number-rules";
import {
  apply,
  combine,
  distinct,
  type Inputs,
  literal,
  marksIn,
  type Numeric,
  orderedPairs,
  type Textual,
} from "./terms";

/** What an `if` may ask, and the labels that pass. `about` is the same for the conditions on one value. */
export type Condition = { text: string; bits: number; passes: boolean[]; about: string };

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The number with the fewest digits that is above one and not above the other. */
function roundestBetween(low: number, high: number): number {
  for (let size = 1e15; size > 1e-7; size /= 10) {
    // Any step of this size would round to 0.
    if (low >= 0 && size > 8 * high) continue;
    for (const step of [size, size / 2, size / 4]) {
      const number = Number((Math.round((low + high) / 2 / step) * step).toPrecision(14));
      if (number > low && number <= high) return number;
    }
  }
  return high;
}

function thresholdsOn({ text, bits, values }: Numeric, isDate: boolean): Condition[] {
  const sorted = uniq(values.filter((value) => value !== null)).sort((a, b) => a - b);
  return sorted.slice(1).flatMap((high, at) => {
    const starts = isDate ? ["year", "month"].map((period) => Number(FUNCTIONS.startOf.run(high, period))) : [];
    const bound = isDate ? (starts.find((start) => start > sorted[at]) ?? high) : roundestBetween(sorted[at], high);
    const written = literal(isDate ? String(FUNCTIONS.date.run(bound)) : bound);
    return [true, false].map((above) => ({
      text: `${text} ${above ? ">=" : "<"} ${written}`,
      bits: bits + Math.log2(sorted.length),
      passes: values.map((value) => value !== null && value >= bound === above),
      about: text,
    }));
  });
}

/** Conditions for each word that several of the labels' documents or values have. The longest word stands for its like. */
function wordConditions(
  words: string[][],
  about: string,
  bits: number,
  test: (word: string) => string,
  has: (word: string, at: number) => boolean,
): Condition[] {
  const shared = Object.entries(countBy(words.flatMap(uniq), (word) => ` ${word}`))
    .filter(([, count]) => count > 1 && count < words.length)
    .map(([word]) => word.slice(1))
    .sort((a, b) => b.length - a.length);
  const tests = groupBy(
    shared.map((word) => ({ word, passes: words.map((_, at) => has(word, at)) })),
    ({ passes }) => passes.join(),
  );
  const kinds = Object.values(tests);
  // Many words that come and go together are a layout, which is likelier to matter than one word is.
  return kinds.map((alike) => ({
    text: test(alike[0].word),
    bits: bits + Math.log2(shared.length / alike.length),
    passes: alike[0].passes,
    about,
  }));
}

/** As where the letters A to M go to one clerk. */
function alphabetConditions({ text, bits, values }: Textual): Condition[] {
  return range(2, ALPHABET.length - 1).map((count) => ({
    text: `contains(${quoted(ALPHABET.slice(0, count))}, left(${text}, 1))`,
    bits: bits + 8,
    passes: values.map((value) => value !== null && ALPHABET.slice(0, count).includes(value[0].toUpperCase())),
    about: `first letter of ${text}`,
  }));
}

export function conditionsOf(inputs: Inputs, words: string[][]): Condition[] {
  const { numbers, dates, texts } = inputs;
  const gaps = orderedPairs(numbers.slice(0, 6)).map(([a, b]) => combine(a, "-", b));
  // A field that is also text may have no number without being blank.
  const numeric = [...numbers, ...dates].filter((term) => !texts.some(({ text }) => text === term.text));
  const secondParts = texts.flatMap((text) =>
    marksIn(text.values).map((mark) => apply<string | null>("part", text, mark, 2)),
  );
  const sets = words.map((each) => new Set(each));
  return [
    ...distinct([...measuresOf(inputs), ...gaps]).flatMap((term) => thresholdsOn(term, false)),
    ...dates.flatMap((term) => thresholdsOn(term, true)),
    ...texts.flatMap(alphabetConditions),
    ...[...numeric, ...texts, ...secondParts]
      .filter(({ values }) => values.some((value) => value === null))
      .flatMap(({ text, bits, values }) =>
        [true, false].map((blank) => ({
          text: blank ? `isBlank(${text})` : `isBlank(${text}) = 0`,
          bits,
          passes: values.map((value) => (value === null) === blank),
          about: text,
        })),
      ),
    ...texts.flatMap(({ text, bits, values }) => {
      const folded = values.map((value) => foldText(value ?? ""));
      const own = values.map((value) => value?.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? []);
      return wordConditions(
        own,
        text,
        bits + 1,
        (word) => `contains(${text}, ${quoted(word)})`,
        (word, at) => folded[at].includes(foldText(word)),
      );
    }),
    ...wordConditions(
      words,
      "says",
      4,
      (word) => `says(${quoted(word)})`,
      (word, at) => sets[at].has(word),
    ),
  ];
}
