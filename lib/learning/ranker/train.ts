import { fitVariables } from "./fit-variables";
import type { Query } from "./query";
import { bestOptions, type Ranker, scoreLayers } from "./rank";
import { SampledBags } from "./sampled-bags";

export type TrainingExample = {
  query: Query;
  /**
   * Each answer is the options that would give it, of which any may be the true one. Every answer must beat the wrong
   * options and the query's `none`; answers do not compete with each other.
   */
  answers: number[][];
  /** How much it counts that `none` beats the wrong options. By default 1 without answers, and 0 with. */
  noneWeight?: number;
};

export type Training = {
  /** What is believed before any example. Weights are drawn toward it. */
  prior?: Ranker;
  /** How far a feature's weight is expected to lie from the prior. 0 leaves it there. */
  deviationOf?: (feature: number) => number;
  /** How many times to look for the wrong options that score best, and how many to take each time. */
  rounds?: number;
  negatives?: number;
};

const WRONG = -1;
const NONE = -2;
/** A value printed on every row of a long table teaches no more than its likeliest few places. */
const MOST_PLACES = 12;
const SMALLEST_WEIGHT = 0.004;
/** Of the minimizer in each round. An earlier round has only to find the negatives for the next. */
const STEPS = { earlier: 8, last: 30 };

/**
 * The options of one training example that take part in training. A role is an answer's number, WRONG or NONE, and a row
 * holds the numbers of an option's bags.
 */
type Sampled = {
  example: TrainingExample;
  taken: number[];
  roles: number[];
  rows: number[][];
};

function sampleOptions(sample: Sampled, scores: Float64Array, negatives: number, bags: SampledBags): void {
  const { query, answers } = sample.example;
  const take = (option: number, role: number) => {
    if (sample.taken.includes(option)) return;
    sample.taken.push(option);
    sample.roles.push(role);
    sample.rows.push(bags.take(query, option));
  };
  for (const [role, options] of answers.entries()) {
    for (const option of options.toSorted((a, b) => scores[b] - scores[a]).slice(0, MOST_PLACES)) take(option, role);
  }
  for (const options of answers) for (const option of options) scores[option] = -Infinity;
  if (query.none !== undefined) take(query.none, NONE);
  for (const option of bestOptions(scores, negatives)) if (scores[option] > -Infinity) take(option, WRONG);
}

// Room for `lossOf` to work in. The last two are indexed by role + 2: none, wrong, then each answer.
const [masses, totals, slopes]: number[][] = [[], [], []];

/** The negative log of the chance of each answer, with its slope by each bag's score added to `bagSlopes`. */
function lossOf({ example, roles, rows }: Sampled, bagScores: Float64Array, bagSlopes: Float64Array): number {
  let top = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    let score = 0;
    for (let j = 0; j < row.length; j++) score += bagScores[row[j]];
    masses[i] = score;
    if (score > top) top = score;
  }
  const roleCount = example.answers.length + 2;
  for (let role = 0; role < roleCount; role++) totals[role] = slopes[role] = 0;
  for (let i = 0; i < rows.length; i++) {
    masses[i] = Math.exp(masses[i] - top) + 1e-100;
    totals[roles[i] + 2] += masses[i];
  }
  const none = totals[0];
  const wrong = totals[1];
  let loss = 0;
  for (let role = 2; role < roleCount; role++) {
    if (totals[role] === 0) continue;
    const all = totals[role] + wrong + none;
    loss += Math.log(all / totals[role]);
    slopes[role] = 1 / all - 1 / totals[role];
    slopes[0] += 1 / all;
    slopes[1] += 1 / all;
  }
  const weight = example.noneWeight ?? (example.answers.length === 0 ? 1 : 0);
  if (none > 0 && weight > 0) {
    loss += weight * Math.log((none + wrong) / none);
    slopes[0] += weight / (none + wrong) - weight / none;
    slopes[1] += weight / (none + wrong);
  }
  for (let i = 0; i < rows.length; i++) {
    const slope = masses[i] * slopes[roles[i] + 2];
    if (Math.abs(slope) < 1e-6) continue;
    const row = rows[i];
    for (let j = 0; j < row.length; j++) bagSlopes[row[j]] += slope;
  }
  return loss;
}

/**
 * Fits a ranker to the total chance of all the options that give each answer. Nearly all wrong options are hopeless,
 * so each round trains against only those that the weights so far like best.
 */
export function trainRanker(examples: TrainingExample[], training: Training = {}): Ranker {
  const { prior = { features: [], weights: [] }, deviationOf = () => 1, rounds = 3, negatives = 16 } = training;
  const bags = new SampledBags(prior, deviationOf);
  const samples = examples.map((example): Sampled => ({ example, taken: [], roles: [], rows: [] }));
  const lossOfAll = (scores: Float64Array, bagSlopes: Float64Array) => {
    let loss = 0;
    for (const sample of samples) loss += lossOf(sample, scores, bagSlopes);
    return loss;
  };
  let point: Float64Array = new Float64Array(0);

  for (let round = 0; round < rounds; round++) {
    const weights = bags.weightsAt(point);
    for (const sample of samples) sampleOptions(sample, scoreLayers(weights, sample.example.query), negatives, bags);
    point = fitVariables(bags.design(), lossOfAll, point, round === rounds - 1 ? STEPS.last : STEPS.earlier);
  }

  const { index, weights } = bags.weightsAt(point);
  const ranker: Ranker = { features: [], weights: [] };
  for (let i = 0; i < weights.length; i++) {
    if (Math.abs(weights[i]) < SMALLEST_WEIGHT) continue;
    ranker.features.push(index.features[i]);
    ranker.weights.push(Math.round(weights[i] * 1000) / 1000);
  }
  return ranker;
}
