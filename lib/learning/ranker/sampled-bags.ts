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
  private readonly index = new FeatureIndex();
  /** By a feature's number in the index: its variable, once it has been met in a bag. */
  private readonly variableOf: (number | undefined)[] = [];
  /** By variable. */
  private readonly numbers: number[] = [];
  private readonly deviations: number[] = [];
  /** The variables of each bag run from its start to the next. */
  private readonly members: number[] = [];
  private readonly starts = [0];
  private readonly priorScores: number[] = [];
  private readonly known = new Map<Layer, Map<number, number>>();

  constructor(
    private readonly prior: Ranker,
    private readonly deviationOf: (feature: number) => number,
  ) {
    for (const feature of prior.features) this.variableOf[this.index.add(feature)] = undefined;
  }

  private addVariable(number: number): number {
    const deviation = this.deviationOf(this.index.features[number]);
    if (deviation === 0) return FIXED;
    this.deviations.push(deviation);
    return this.numbers.push(number) - 1;
  }

  private add(features: number[]): number {
    const { weights } = this.prior;
    let score = 0;
    for (let at = 0; at < features.length; at++) {
      const number = this.index.add(features[at]);
      if (number < weights.length) score += weights[number];
      this.variableOf[number] ??= this.addVariable(number);
      const variable = this.variableOf[number];
      if (variable !== FIXED) this.members.push(variable);
    }
    this.starts.push(this.members.length);
    return this.priorScores.push(score) - 1;
  }

  /** The numbers of an option's bags, which take part from now on. */
  take({ layers, closerLook }: Query, option: number): number[] {
    const bags = closerLook ? [this.add(closerLook(option))] : [];
    for (const layer of layers) {
      const own = layer.bagOf[option];
      if (layer.starts[own] === layer.starts[own + 1]) continue;
      const known = this.known.get(layer) ?? new Map<number, number>();
      if (!known.has(own)) {
        const features: number[] = [];
        pushBag(layer, own, features);
        this.known.set(layer, known.set(own, this.add(features)));
      }
      bags.push(known.get(own) as number);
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
      members: new Int32Array(this.members),
      starts: new Int32Array(this.starts),
      deviations: new Float64Array(this.deviations),
    };
  }
}
