import { FeatureIndex } from "./feature-index";
import type { Design } from "./fit-variables";
import { type Layer, pushBag, type Query } from "./query";
import type { Ranker, Weights } from "./rank";

const FIXED = -1;

/**
 * The bags of the options that take part in training, each once. A variable stands for one of their features that may
 * move: it is the distance of its weight from the prior, in units of its deviation.
 */
export class SampledBags {
  private readonly index: FeatureIndex;
  /** By a feature's number in the index: its variable, once it has been met in a bag. */
  private readonly variableOf: (number | undefined)[];
  /** By variable. */
  private readonly numbers: number[] = [];
  private readonly deviations: number[] = [];
  /** The variables of each bag run from its start to the next. */
  private members = new Int32Array(2 ** 14);
  private readonly starts = [0];
  private readonly priorScores: number[] = [];
  /** The bags of all layers are counted in one row, in which each layer's begin at its offset. */
  private readonly offsets = new Map<Layer, number>();
  private counted = 0;
  private readonly taken = new FeatureIndex();
  /** By a bag's number in `taken`: its number among all that take part. */
  private readonly bagOfTaken: number[] = [];

  constructor(
    private readonly prior: Ranker,
    private readonly deviationOf: (feature: number) => number,
  ) {
    this.index = new FeatureIndex(prior.features);
    this.variableOf = prior.features.map(() => undefined);
  }

  private addVariable(number: number): number {
    const deviation = this.deviationOf(this.index.features[number]);
    if (deviation === 0) return FIXED;
    this.deviations.push(deviation);
    return this.numbers.push(number) - 1;
  }

  private add(features: number[]): number {
    const { weights } = this.prior;
    let count = this.starts[this.starts.length - 1];
    if (count + features.length > this.members.length) {
      const full = this.members;
      this.members = new Int32Array(2 * (count + features.length));
      this.members.set(full);
    }
    let score = 0;
    for (let at = 0; at < features.length; at++) {
      const number = this.index.add(features[at]);
      if (number < weights.length) score += weights[number];
      this.variableOf[number] ??= this.addVariable(number);
      const variable = this.variableOf[number];
      if (variable !== FIXED) this.members[count++] = variable;
    }
    this.starts.push(count);
    return this.priorScores.push(score) - 1;
  }

  private offsetOf(layer: Layer): number {
    const known = this.offsets.get(layer);
    if (known !== undefined) return known;
    const offset = this.counted;
    this.offsets.set(layer, offset);
    this.counted += layer.starts.length;
    return offset;
  }

  /** The numbers of an option's bags, which take part from now on. */
  take({ layers, closerLook }: Query, option: number): number[] {
    const bags = closerLook ? [this.add(closerLook(option))] : [];
    for (const layer of layers) {
      const own = layer.bagOf[option];
      if (layer.starts[own] === layer.starts[own + 1]) continue;
      const taken = this.taken.add(this.offsetOf(layer) + own);
      if (taken === this.bagOfTaken.length) {
        const features: number[] = [];
        pushBag(layer, own, features);
        this.bagOfTaken.push(this.add(features));
      }
      bags.push(this.bagOfTaken[taken]);
    }
    return bags;
  }

  weightsAt(point: Float64Array): Weights {
    const weights = new Float64Array(this.index.features.length);
    weights.set(this.prior.weights);
    for (let at = 0; at < point.length; at++) weights[this.numbers[at]] += this.deviations[at] * point[at];
    return { index: this.index, weights };
  }

  design(): Design {
    return {
      priorScores: new Float64Array(this.priorScores),
      members: this.members.subarray(0, this.starts.at(-1)),
      starts: new Int32Array(this.starts),
      deviations: new Float64Array(this.deviations),
    };
  }
}
