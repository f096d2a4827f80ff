import { range, sum } from "es-toolkit";
import { z } from "zod";
import { numbersSchema } from "@/lib/learning/number-lists";
import { seededRandom, shuffled } from "@/lib/random";
import { countsIn, type Terms } from "./terms";

/** For each term: how telling it is, then its weight for each label. */
export const termModelSchema = z.strictObject({ labels: z.int(), terms: z.record(z.string(), numbersSchema) });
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

const rowsIn = (model: TermModel) => (term: string) =>
  Object.hasOwn(model.terms, term) ? model.terms[term] : undefined;

/** The rows of the terms present, each with its value in a vector of length one. */
function vectorOf(rowOf: (term: string) => number[] | undefined, terms: Terms) {
  const entries: { term: string; row: number[]; value: number }[] = [];
  for (const [term, weight] of terms) {
    const row = rowOf(term);
    if (row) entries.push({ term, row, value: weight * row[0] });
  }
  const length = Math.sqrt(entries.reduce((total, { value }) => total + value * value, 0)) || 1;
  for (const entry of entries) entry.value /= length;
  return entries;
}

const scoreOf = (vector: ReturnType<typeof vectorOf>, label: number) =>
  vector.reduce((total, { row, value }) => total + row[label + 1] * value, 0);

/** An example's vector: the `values` at some `places` among the terms. */
type Sparse = { places: Int32Array; values: Float64Array; label: number };

/** The weights of a linear support vector machine for one label against the rest, by coordinate descent on the dual. */
function fitLabel(examples: Sparse[], label: number, size: number): Float64Array {
  const weights = new Float64Array(size);
  const pulls = new Float64Array(examples.length);
  for (let pass = 0; pass < PASSES; pass++) {
    for (let index = 0; index < examples.length; index++) {
      const { places, values } = examples[index];
      const side = examples[index].label === label ? 1 : -1;
      let score = 0;
      for (let at = 0; at < places.length; at++) score += weights[places[at]] * values[at];
      const step = Math.max(-pulls[index], (1 - side * score - SLACK * pulls[index]) / (1 + SLACK));
      pulls[index] += step;
      if (step !== 0) for (let at = 0; at < places.length; at++) weights[places[at]] += step * side * values[at];
    }
  }
  return weights;
}

export function fitTermModel(examples: TermExample[], labels: number, hints = new Set<string>()): TermModel {
  const telling = tellingTerms(examples, labels, hints);
  // Until the weights are known, a term's row has its place in their stead.
  const rows = new Map(telling.map(([term, worth], place) => [term, [worth, place]]));
  const order = shuffled(examples, seededRandom(0)).map(({ terms, label }): Sparse => {
    const vector = vectorOf((term) => rows.get(term), terms);
    const [places, values] = [vector.map(({ row }) => row[1]), vector.map(({ value }) => value)];
    return { places: new Int32Array(places), values: new Float64Array(values), label };
  });
  const weights = range(labels).map((label) => fitLabel(order, label, telling.length));
  const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
  const terms = telling.map(([term, worth], place) => [
    term,
    [worth, ...weights.map((own) => own[place])].map(rounded),
  ]);
  return { labels, terms: Object.fromEntries(terms) };
}

/** About 1 or more for a clear yes, -1 or less for a clear no. */
export function scoresOf(model: TermModel, terms: Terms): number[] {
  const vector = vectorOf(rowsIn(model), terms);
  return range(model.labels).map((label) => scoreOf(vector, label));
}

const SHARPNESS = 3;

export function chancesOf(scores: number[]): number[] {
  const odds = scores.map((score) => Math.exp(SHARPNESS * score));
  return odds.map((odd) => odd / sum(odds));
}

/** The terms present that speak for a label, strongest first. */
export function termsFor(model: TermModel, terms: Terms, label: number): string[] {
  return vectorOf(rowsIn(model), terms)
    .filter(({ row }) => row[label + 1] > 0)
    .sort((a, b) => b.row[label + 1] * b.value - a.row[label + 1] * a.value)
    .map(({ term }) => term);
}
