import { groupBy, maxBy, range, sumBy, uniq, uniqBy } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { onceFor } from "@/lib/learning/once-for";
import { foldText } from "@/lib/values/text";
import { bitsetOf, countShared, shared, sumShared, without } from "./bitsets";
import type { Condition } from "./conditions";
import { measuresOf } from "./number-rules";
import { apply, asText, distinct, type Inputs, type Term, type Textual } from "./terms";

/** A formula, with the labels that it gives. `spelling` is the bits of the labels that it quotes, besides its own. */
export type Explanation = { text: string; bits: number; spelling?: number; hits: boolean[] };

export type Evidence = {
  labels: (string | null)[];
  /** What each label takes with no rule: the choice among them, and its part of `spelling`. */
  bits: number[];
  /** What each takes to spell out once. */
  spelling: number[];
  /** How a formula writes one. */
  written: (label: string | null) => string;
};

const MOST_BRANCHES = 6;
const MOST_ENTRIES = 60;
/** A table whose keys hardly ever come again only repeats the labels. */
const MOST_NEW_KEYS = 0.8;
const KEY_BITS = 1;
/** In bits. A condition may be this much longer than simply naming the labels that it sets apart. */
const SLACK = 2;

const logs: number[] = [];
const log2Of = (count: number) => (logs[count] ??= Math.log2(count));

/** The bits that it takes to say which `some` of `all` are meant. */
function bitsToName(some: number, all: number): number {
  let bits = 0;
  for (let at = 0; at < some; at++) bits += log2Of(all - at) - log2Of(at + 1);
  return bits;
}

/** The bits that a rule saves: those of the labels that it gives, less its own and those that say which are exceptions. */
export function savingOf({ bits, spelling = 0, hits }: Explanation, evidence: Evidence): number {
  const exceptions = bitsToName(hits.filter((hit) => !hit).length, hits.length);
  return sumBy(range(hits.length), (at) => (hits[at] ? evidence.bits[at] : 0)) - bits - spelling - exceptions;
}

/** A constant saves only what it takes to choose among the labels: it must still be spelled out. */
export const constantsOf = ({ labels, spelling, written }: Evidence): Explanation[] =>
  uniq(labels).flatMap((label) => {
    const hits = labels.map((other) => other === label);
    const isRepeated = hits.filter(Boolean).length > 1;
    return isRepeated ? { text: written(label), bits: 1, spelling: spelling[labels.indexOf(label)], hits } : [];
  });

const labelsIn = onceFor(bitsetOf);

/** Adds to a usual formula, one by one, the branch that mends the most. Each step is a rule. */
function branchesFrom(usual: Explanation, leaves: Explanation[], conditions: Condition[], evidence: Evidence) {
  const rules: Explanation[] = [];
  const branches: { condition: Condition; leaf: Explanation }[] = [];
  const worth = evidence.bits.map((bits) => bits + 2);
  let [open, bits] = [bitsetOf(usual.hits.map(() => true)), usual.bits];
  while (branches.length < MOST_BRANCHES) {
    const wrong = without(open, labelsIn(usual.hits));
    const openCount = countShared(open, open);
    const options = leaves
      .map((leaf) => ({ leaf, mends: shared(wrong, labelsIn(leaf.hits)), misses: without(open, labelsIn(leaf.hits)) }))
      .filter(({ mends }) => countShared(mends, mends) > 1);
    let best: { condition: Condition; leaf: Explanation; cost: number; gain: number } | undefined;
    for (const condition of options.length > 0 ? conditions : []) {
      const passes = labelsIn(condition.passes);
      if (countShared(open, passes) === openCount || countShared(wrong, passes) < 2) continue;
      const own = condition.bits - (branches.some((branch) => branch.condition.about === condition.about) ? 3 : 0);
      for (const { leaf, mends, misses } of options) {
        const mended = countShared(mends, passes);
        if (mended < 2) continue;
        // The branches of one rule tend to differ in a constant only.
        const cost = own + leaf.bits / 2;
        const gain = sumShared(mends, passes, worth) - sumShared(misses, passes, worth) - cost - (leaf.spelling ?? 0);
        if (gain <= (best?.gain ?? -Infinity)) continue;
        // Some condition will always happen to pick out two or three exceptions.
        const spared = countShared(misses, misses) - countShared(misses, passes);
        if (own <= bitsToName(mended, mended + spared) + SLACK) best = { condition, leaf, cost, gain };
      }
    }
    if (!best) break;
    branches.push(best);
    bits += best.cost;
    open = without(open, labelsIn(best.condition.passes));
    rules.push({
      text: `if(${branches.map(({ condition, leaf }) => `${condition.text}, ${leaf.text}`).join(", ")}, ${usual.text})`,
      bits,
      spelling: sumBy(uniq([usual, ...branches.map(({ leaf }) => leaf)]), ({ spelling = 0 }) => spelling),
      hits: usual.hits.map((hit, at) => branches.find(({ condition }) => condition.passes[at])?.leaf.hits[at] ?? hit),
    });
  }
  return rules;
}

/** `if` with a condition and a formula for each branch: thresholds, bands, and what depends on a word or a layout. */
export function branchingRules(leaves: Explanation[], conditions: Condition[], evidence: Evidence): Explanation[] {
  const coverage = ({ hits, bits }: Explanation) => hits.filter(Boolean).length - bits / 16;
  const usual = leaves.toSorted((a, b) => coverage(b) - coverage(a)).slice(0, 3);
  const bySubject = Object.values(groupBy(conditions, ({ about }) => about));
  return usual.flatMap((leaf) =>
    [conditions, ...bySubject].flatMap((some) => branchesFrom(leaf, leaves, some, evidence)),
  );
}

/** Code tables. An entry costs as much as its first label, so only keys that come again with the same label save anything. */
export function tableRules(inputs: Inputs, evidence: Evidence): Explanation[] {
  const { labels, written } = evidence;
  const choosing = (at: number) =>
    Math.log2((labels.length + 1) / labels.filter((label) => label === labels[at]).length);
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
    if (entries.length < 2 || entries.length > Math.min(MOST_ENTRIES, MOST_NEW_KEYS * known.length)) return [];
    return {
      text: `lookup(${text}, ${entries.map(({ at }) => `${quoted(values[at] ?? "")}, ${written(labels[at])}`).join(", ")})`,
      bits: bits - 1 + sumBy(entries, ({ at }) => KEY_BITS + choosing(at)),
      spelling: sumBy(
        uniqBy(entries, ({ at }) => labels[at]),
        ({ at }) => evidence.spelling[at],
      ),
      hits: labels.map(
        (label, own) => label === (labels[entries.find(({ group }) => group.includes(own))?.at ?? -1] ?? null),
      ),
    };
  });
}
