import { mapValues, range, round, sum } from "es-toolkit";
import { z } from "zod";
import { seededRandom, shuffled } from "@/lib/random";
import { countsIn, type Terms } from "./terms";

/** For each term: how telling it is, then its weight for each label. */
export const termModelSchema = z.strictObject({ labels: z.int(), terms: z.record(z.string(), z.array(z.number())) });
export type TermModel = z.infer<typeof termModelSchema>;

export type TermExample = { terms: Terms; label: number };

const MOST_TERMS = 20_000;
const PASSES = 40;
/** Small, so that two forms that differ by one line are told apart by that line. */
const SLACK = 0.01;
/** A term that the schema itself uses for a class is worth this many others. */
const HINT_BOOST = 4;

/** For each term, the share of each label's examples that have it. */
export function sharesOf(examples: TermExample[], labels: number): Map<string, number[]> {
  const sizes = range(labels).map((label) => examples.filter((example) => example.label === label).length);
  const shares = new Map<string, number[]>();
  for (const { terms, label } of examples) {
    for (const term of terms.keys()) {
      const row = shares.get(term) ?? new Array<number>(labels).fill(0);
      row[label] += 1 / sizes[label];
      shares.set(term, row);
    }
  }
  return shares;
}

/** How much more common a term is in one label than in the others on average. */
export const leadOf = (shares: number[], label: number): number =>
  shares[label] - (sum(shares) - shares[label]) / Math.max(1, shares.length - 1);

/** A term seen once is most likely a name or a misreading, so it counts for little. */
function tellingTerms(examples: TermExample[], labels: number, hints: Set<string>): [string, number][] {
  const counts = countsIn(examples.map(({ terms }) => terms));
  return [...sharesOf(examples, labels)]
    .map(([term, shares]): [string, number] => {
      const lead = Math.max(...shares.map((_, label) => leadOf(shares, label)));
      const trust = hints.has(term) ? HINT_BOOST : counts.get(term) === 1 ? 0.3 : 1;
      return [term, trust * Math.sqrt(lead)];
    })
    .filter(([, telling]) => telling > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_TERMS);
}

/** The rows of the terms present, each with its value in a vector of length one. */
function vectorOf(model: TermModel, terms: Terms) {
  const entries = [...terms].flatMap(([term, weight]) =>
    Object.hasOwn(model.terms, term) ? [{ term, row: model.terms[term], value: weight * model.terms[term][0] }] : [],
  );
  const length = Math.sqrt(entries.reduce((total, { value }) => total + value * value, 0)) || 1;
  for (const entry of entries) entry.value /= length;
  return entries;
}

const scoreOf = (vector: ReturnType<typeof vectorOf>, label: number) =>
  vector.reduce((total, { row, value }) => total + row[label + 1] * value, 0);

/** One linear support vector machine a label, against the rest, by coordinate descent on the dual. */
export function fitTermModel(examples: TermExample[], labels: number, hints = new Set<string>()): TermModel {
  const rows = tellingTerms(examples, labels, hints).map(([term, telling]) => [
    term,
    [telling, ...Array(labels).fill(0)],
  ]);
  const model: TermModel = { labels, terms: Object.fromEntries(rows) };
  const order = shuffled(examples, seededRandom(0)).map(({ terms, label }) => ({
    vector: vectorOf(model, terms),
    label,
  }));
  for (let label = 0; label < labels; label++) {
    const pulls = order.map(() => 0);
    for (let pass = 0; pass < PASSES; pass++) {
      for (const [index, example] of order.entries()) {
        const side = example.label === label ? 1 : -1;
        const shortfall = 1 - side * scoreOf(example.vector, label) - SLACK * pulls[index];
        const step = Math.max(-pulls[index], shortfall / (1 + SLACK));
        pulls[index] += step;
        if (step !== 0) for (const { row, value } of example.vector) row[label + 1] += step * side * value;
      }
    }
  }
  return { labels, terms: mapValues(model.terms, (row) => row.map((value) => round(value, 4))) };
}

/** About 1 or more for a clear yes, -1 or less for a clear no. */
export function scoresOf(model: TermModel, terms: Terms): number[] {
  const vector = vectorOf(model, terms);
  return range(model.labels).map((label) => scoreOf(vector, label));
}

const SHARPNESS = 3;

export function chancesOf(scores: number[]): number[] {
  const odds = scores.map((score) => Math.exp(SHARPNESS * score));
  return odds.map((odd) => odd / sum(odds));
}

/** The terms present that speak for a label, strongest first. */
export function termsFor(model: TermModel, terms: Terms, label: number): string[] {
  return vectorOf(model, terms)
    .filter(({ row }) => row[label + 1] > 0)
    .sort((a, b) => b.row[label + 1] * b.value - a.row[label + 1] * a.value)
    .map(({ term }) => term);
}
