import { countBy, groupBy, maxBy, range, sumBy, uniq } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { FUNCTIONS } from "@/lib/values/formula-functions";
import { foldText } from "@/lib/values/text";
import { measuresOf } from "./number-rules";
import {
  apply,
  asText,
  combine,
  distinct,
  type Inputs,
  literal,
  type Numeric,
  orderedPairs,
  type Term,
  type Textual,
} from "./terms";

/** A formula, with the labels that it gives. */
export type Explanation = { text: string; bits: number; hits: boolean[] };

/** The labels, what it takes to spell each out with no rule, and how a formula writes it. */
export type Evidence = { labels: (string | null)[]; bits: number[]; written: (label: string | null) => string };

type Test = { text: string; bits: number; passes: boolean[]; about: string };

const MOST_BRANCHES = 6;
const MOST_ENTRIES = 60;

/** The bits that a rule saves: those of the labels that it gives, less its own and those that say which are exceptions. */
export function savingOf({ bits, hits }: Explanation, evidence: Evidence): number {
  const misses = hits.filter((hit) => !hit).length;
  const exceptions = sumBy(range(misses), (at) => Math.log2((hits.length - at) / (at + 1)));
  return sumBy(range(hits.length), (at) => (hits[at] ? evidence.bits[at] : 0)) - bits - exceptions;
}

/** A constant saves only what it takes to choose among the labels: it must still be spelled out. */
export const constantsOf = ({ labels, bits, written }: Evidence): Explanation[] =>
  uniq(labels).flatMap((label) => {
    const hits = labels.map((other) => other === label);
    const count = hits.filter(Boolean).length;
    const spelling = count * (bits[labels.indexOf(label)] - Math.log2((labels.length + 1) / count));
    return count > 1 ? { text: written(label), bits: 1 + spelling, hits } : [];
  });

/** The number with the fewest digits that is above one and not above the other. */
function roundestBetween(low: number, high: number): number {
  for (let size = 1e15; size > 1e-7; size /= 10) {
    for (const step of [size, size / 2, size / 4]) {
      const number = Number((Math.round((low + high) / 2 / step) * step).toPrecision(14));
      if (number > low && number <= high) return number;
    }
  }
  return high;
}

function thresholdsOn({ text, bits, values }: Numeric, isDate: boolean): Test[] {
  const sorted = uniq(values.filter((value) => value !== null)).sort((a, b) => a - b);
  return sorted.slice(1).flatMap((high, at) => {
    const starts = ["year", "month"].map((period) => Number(FUNCTIONS.startOf.run(high, period)));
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

/** Tests for each word that several of the labels' documents or values have. The longest word stands for its like. */
function wordTests(
  words: string[][],
  about: string,
  bits: number,
  test: (word: string) => string,
  has: (word: string, at: number) => boolean,
): Test[] {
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

function testsOf(inputs: Inputs, words: string[][]): Test[] {
  const { numbers, dates, texts } = inputs;
  const gaps = orderedPairs(numbers.slice(0, 6)).map(([a, b]) => combine(a, "-", b));
  const sets = words.map((each) => new Set(each));
  return [
    ...distinct([...measuresOf(inputs), ...gaps]).flatMap((term) => thresholdsOn(term, false)),
    ...dates.flatMap((term) => thresholdsOn(term, true)),
    ...[...numbers, ...dates, ...texts]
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
      return wordTests(
        own,
        text,
        bits + 1,
        (word) => `contains(${text}, ${quoted(word)})`,
        (word, at) => folded[at].includes(foldText(word)),
      );
    }),
    ...wordTests(
      words,
      "says",
      4,
      (word) => `says(${quoted(word)})`,
      (word, at) => sets[at].has(word),
    ),
  ];
}

/** `if` with a test and a formula for each branch: thresholds, bands, and what depends on a word or a layout. */
export function branchingRules(
  leaves: Explanation[],
  inputs: Inputs,
  words: string[][],
  evidence: Evidence,
): Explanation[] {
  const tests = testsOf(inputs, words);
  const rules: Explanation[] = [];
  const branches: { test: Test; leaf: Explanation }[] = [];
  let [open, bits] = [range(words.length), 0];
  while (branches.length < MOST_BRANCHES) {
    let best: { test: Test; leaf: Explanation; cost: number; gain: number } | undefined;
    for (const test of tests) {
      const taken = open.filter((at) => test.passes[at]);
      if (taken.length < 2 || taken.length === open.length) continue;
      const testBits = branches.some((branch) => branch.test.about === test.about) ? test.bits - 3 : test.bits;
      for (const leaf of leaves) {
        // The branches of one rule tend to differ in a constant only.
        const cost = testBits + (branches.length > 0 ? leaf.bits / 2 : leaf.bits);
        let gain = -cost;
        for (const at of taken) gain += leaf.hits[at] ? evidence.bits[at] : -evidence.bits[at] - 2;
        if (gain > (best?.gain ?? -Infinity)) best = { test, leaf, cost, gain };
      }
    }
    if (!best) break;
    const { passes } = best.test;
    branches.push(best);
    bits += best.cost;
    open = open.filter((at) => !passes[at]);
    const rest = maxBy(
      leaves,
      (leaf) => sumBy(open, (at) => (leaf.hits[at] ? evidence.bits[at] + 2 : 0)) - leaf.bits / 2,
    ) as Explanation;
    rules.push({
      text: `if(${branches.map(({ test, leaf }) => `${test.text}, ${leaf.text}`).join(", ")}, ${rest.text})`,
      bits: bits + rest.bits / 2,
      hits: words.map((_, at) => (branches.find(({ test }) => test.passes[at])?.leaf ?? rest).hits[at]),
    });
  }
  return rules;
}

/** Code tables. An entry costs as much as its first label, so only keys that come again with the same label save anything. */
export function tableRules(inputs: Inputs, evidence: Evidence): Explanation[] {
  const { labels, written } = evidence;
  const part = (name: "word" | "left" | "right", text: Term, count: number) => apply<string | null>(name, text, count);
  const keys: Textual[] = distinct([
    ...inputs.texts.flatMap((text) => [
      text,
      part("word", text, 1),
      part("word", text, -1),
      ...[1, 2, 3].map((count) => part("left", text, count)),
      part("right", text, 1),
    ]),
    ...inputs.durations,
    ...measuresOf({ ...inputs, texts: [] }).map(asText),
  ]);
  return keys.flatMap(({ text, bits, values }) => {
    const known = range(labels.length).filter((at) => values[at] !== null);
    const entries = Object.values(groupBy(known, (at) => ` ${foldText(values[at] ?? "")}`)).map((group) => ({
      group,
      at: maxBy(group, (at) => group.filter((other) => labels[other] === labels[at]).length) as number,
    }));
    if (entries.length < 2 || entries.length > MOST_ENTRIES) return [];
    return {
      text: `lookup(${text}, ${entries.map(({ at }) => `${quoted(values[at] ?? "")}, ${written(labels[at])}`).join(", ")})`,
      bits: bits - 1 + sumBy(entries, ({ at }) => evidence.bits[at]),
      hits: labels.map(
        (label, own) => label === (labels[entries.find(({ group }) => group.includes(own))?.at ?? -1] ?? null),
      ),
    };
  });
}
