import { FeatureIndex } from "@/lib/learning/ranker/feature-index";
import { featuresOf } from "@/lib/learning/ranker/query";
import { bestOptions, type Ranker, scoreLayers } from "@/lib/learning/ranker/rank";
import { PASSAGE_FEATURES } from "@/lib/learning/registry/prose-features";
import { definitionOf, type Learner } from "@/lib/learning/registry/registry";
import type { Example } from "./examples";
import type { Dice } from "./generator/dice";

/** These hold a word or a spot of the generated documents, and so say nothing of others. */
const PARTICULAR = new Set<string>([
  ...Object.keys(PASSAGE_FEATURES),
  ...["documentWord", "before1", "before2", "beforePair", "beforeAny", "after1", "after2", "afterAny", "caption"],
  ...["wholeCaption", "captionLetters", "above", "wholeAbove", "heading", "lineAbove", "below", "lineBelow", "passage"],
  ...["elsewhere", "spot", "across", "lastPage", "firstWord", "lastWord", "word", "shape"],
]);

/**
 * The features that may tell one field from another of its sort. The rest, such as where a value ends, are learned for a
 * whole sort: the few generated facts about one concept would give them weights by chance.
 */
const TELLING =
  /^(?:none|means\.|fit\.(?:none|unspoken|scope|rival|stray|purity|withScope|best|after)|highest|lowest|largestNamed|ordinal|range|arithmetic|early|textSize|standing\.(?:head|tallest|firstOfKind|overAddress)|entity\.is|looks\.(?:percent|masked))/;

export const SETTINGS = {
  /** How many wrong options of a query take part, and how many right ones. */
  wrong: 36,
  right: 5,
  /** A feature gets a weight once it has been seen so often. */
  sightings: 40,
  rate: 0.14,
  /** How strongly a trait's weights are drawn toward 0. */
  decay: 3,
  /** Real documents are less tidy than generated ones, so each step goes without some features, and some without a family. */
  dropout: 0.25,
  familyDropout: 0.1,
};
const MOST_FEATURES = 4096;

/** An example's options as rows of numbered features. The right ones come first. */
export type Sample = { traits: Example["traits"]; rows: Uint16Array[]; right: number };
type Trait = { weights: Float32Array; squares: Float32Array; examples: number };

/** Fits one set of weights for each trait, so that their sums rank each example's answer first. It steps by AdaGrad. */
export class Fit {
  readonly index = new FeatureIndex();
  readonly traits = new Map<string, Trait>();
  private readonly sightings = new Map<number, number>();
  private readonly described: { family: string; isTelling: boolean }[] = [];

  constructor(
    private readonly dice: Dice,
    private readonly learner: Learner = "field",
    private readonly particular = PARTICULAR,
  ) {}

  private traitsOf = ({ sort, which }: Example["traits"]): Trait[] =>
    [...sort, ...which].map((name) => {
      const [weights, squares] = this.traits.has(name) ? [] : [0, 1].map(() => new Float32Array(MOST_FEATURES));
      if (weights) this.traits.set(name, { weights, squares, examples: 0 });
      return this.traits.get(name) as Trait;
    });

  private summed(traits: Trait[]): Float32Array {
    const sums = new Float32Array(this.index.features.length);
    for (const { weights } of traits) for (let at = 0; at < sums.length; at++) sums[at] += weights[at];
    return sums;
  }

  private numbered(features: number[]): Uint16Array {
    const row: number[] = [];
    for (const feature of features) {
      const known = this.index.find(feature);
      if (known >= 0) row.push(known);
      else if (
        !this.particular.has(definitionOf(feature, this.learner).name) &&
        this.index.features.length < MOST_FEATURES
      ) {
        const seen = (this.sightings.get(feature) ?? 0) + 1;
        this.sightings.set(feature, seen);
        if (seen >= SETTINGS.sightings) row.push(this.index.add(feature));
      }
    }
    return Uint16Array.from(row);
  }

  /** The right options, with the wrong ones that the weights so far would put on the shortlist. */
  sample({ traits, query, answers }: Example): Sample {
    const scores = scoreLayers({ index: this.index, weights: this.summed(this.traitsOf(traits)) }, query);
    const right = answers.toSorted((a, b) => scores[b] - scores[a]).slice(0, SETTINGS.right);
    const wrong = [...new Set([query.none, ...bestOptions(scores, SETTINGS.wrong)])].filter(
      (option) => !answers.includes(option),
    );
    return {
      traits,
      rows: [...right, ...wrong].map((option) => this.numbered(featuresOf(query, option))),
      right: right.length,
    };
  }

  /** One step down the loss, which it returns. */
  step({ traits: names, rows, right }: Sample, rate = SETTINGS.rate): number {
    const traits = this.traitsOf(names);
    const { features } = this.index;
    for (const feature of features.slice(this.described.length)) {
      const { name } = definitionOf(feature, this.learner);
      this.described.push({ family: name.split(".")[0], isTelling: TELLING.test(name) });
    }
    const dropped = this.dice.chance(SETTINGS.familyDropout * 4)
      ? this.dice.pick(["entity", "standing", "means", "arithmetic"])
      : "";
    // Of each feature that the rows have: 1 if it takes part, and -1 if not.
    const kept = new Int8Array(features.length);
    const [sums, slopes] = [0, 1].map(() => new Float32Array(features.length));
    const used: number[] = [];
    const scores = rows.map((row) => {
      let score = 0;
      for (let i = 0; i < row.length; i++) {
        const at = row[i];
        if (kept[at] === 0) {
          const { family } = this.described[at];
          kept[at] = family === dropped || (family !== "none" && this.dice.random() < SETTINGS.dropout) ? -1 : 1;
          if (kept[at] > 0) used.push(at);
          if (kept[at] > 0) for (const { weights } of traits) sums[at] += weights[at];
        }
        score += sums[at];
      }
      return score;
    });
    const top = Math.max(...scores);
    const masses = scores.map((score) => Math.exp(score - top) + 1e-30);
    const [wanted, all] = [masses.slice(0, right), masses].map((some) => some.reduce((a, b) => a + b));
    for (const [option, row] of rows.entries()) {
      const slope = masses[option] / all - (option < right ? masses[option] / wanted : 0);
      if (Math.abs(slope) > 1e-4) for (let i = 0; i < row.length; i++) slopes[row[i]] += slope;
    }
    const telling = used.filter((at) => this.described[at].isTelling);
    for (const [place, trait] of traits.entries()) {
      const { weights, squares } = trait;
      const decay = SETTINGS.decay / (trait.examples + 20);
      for (const at of place < names.sort.length ? used : telling) {
        const slope = slopes[at] + decay * weights[at];
        squares[at] += slope * slope;
        weights[at] -= (rate * slope) / Math.sqrt(squares[at] + 0.5);
      }
    }
    return Math.log(all / wanted);
  }

  /** A new example: it counts toward its traits, and takes its first step. */
  learn(sample: Sample): number {
    for (const trait of this.traitsOf(sample.traits)) trait.examples++;
    return this.step(sample);
  }

  /** The weights of each trait that has had enough examples, less the smallest. */
  rankers(): [string, Ranker][] {
    return [...this.traits]
      .filter(([, { examples }]) => examples >= 12)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, trait]) => {
        const all = this.index.features.map((feature, at) => ({
          feature,
          weight: Math.round(trait.weights[at] * (1 - SETTINGS.dropout) * 100) / 100,
        }));
        const kept = all.filter(({ weight }) => Math.abs(weight) >= 0.03);
        return [name, { features: kept.map(({ feature }) => feature), weights: kept.map(({ weight }) => weight) }];
      });
  }
}
