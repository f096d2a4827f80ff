import { FeatureIndex } from "./feature-index";
import { minimize } from "./minimize";
import { featuresOf, type Query } from "./query";
import { bestOptions, type Ranker, scoreLayers } from "./rank";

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

/** The options of one training example that take part in training. A role is an answer's number, WRONG or NONE. */
type Sampled = { example: TrainingExample; taken: Set<number>; roles: number[]; rows: Int32Array[] };

function sampleOptions(sample: Sampled, scores: Float64Array, negatives: number, index: FeatureIndex): void {
  const { query, answers } = sample.example;
  const take = (option: number, role: number) => {
    if (sample.taken.has(option)) return;
    sample.taken.add(option);
    sample.roles.push(role);
    const features = featuresOf(query, option);
    const row = new Int32Array(features.length);
    for (let i = 0; i < row.length; i++) row[i] = index.add(features[i]);
    sample.rows.push(row);
  };
  for (const [role, options] of answers.entries()) {
    for (const option of options.toSorted((a, b) => scores[b] - scores[a]).slice(0, MOST_PLACES)) take(option, role);
  }
  for (const option of answers.flat()) scores[option] = -Infinity;
  if (query.none !== undefined) take(query.none, NONE);
  for (const option of bestOptions(scores, negatives)) if (scores[option] > -Infinity) take(option, WRONG);
}

/** The negative log of the chance of each answer, with its gradient added to `gradient`. */
function lossOf({ example, roles, rows }: Sampled, weights: Float64Array, gradient: Float64Array): number {
  const masses: number[] = [];
  let top = -Infinity;
  for (const row of rows) {
    let score = 0;
    for (let i = 0; i < row.length; i++) score += weights[row[i]];
    masses.push(score);
    if (score > top) top = score;
  }
  // Indexed by role + 2: none, wrong, then each answer.
  const totals: number[] = new Array(example.answers.length + 2).fill(0);
  for (let i = 0; i < rows.length; i++) {
    masses[i] = Math.exp(masses[i] - top) + 1e-100;
    totals[roles[i] + 2] += masses[i];
  }
  const [none, wrong] = totals;
  const slopes = totals.map(() => 0);
  let loss = 0;
  for (let role = 2; role < totals.length; role++) {
    if (totals[role] === 0) continue;
    const all = totals[role] + wrong + none;
    loss += Math.log(all / totals[role]);
    slopes[role] = 1 / all - 1 / totals[role];
    slopes[0] += 1 / all;
    slopes[1] += 1 / all;
  }
  if (none > 0) {
    const weight = example.noneWeight ?? (example.answers.length === 0 ? 1 : 0);
    loss += weight * Math.log((none + wrong) / none);
    slopes[0] += weight / (none + wrong) - weight / none;
    slopes[1] += weight / (none + wrong);
  }
  for (let i = 0; i < rows.length; i++) {
    const slope = masses[i] * slopes[roles[i] + 2];
    if (Math.abs(slope) < 1e-6) continue;
    const row = rows[i];
    for (let j = 0; j < row.length; j++) gradient[row[j]] += slope;
  }
  return loss;
}

/**
 * Fits a ranker to the total chance of all the options that give each answer. Nearly all wrong options are hopeless,
 * so each round trains against only those that the weights so far like best.
 */
export function trainRanker(examples: TrainingExample[], training: Training = {}): Ranker {
  const { prior = { features: [], weights: [] }, deviationOf = () => 1, rounds = 3, negatives = 16 } = training;
  const index = new FeatureIndex();
  for (const feature of prior.features) index.add(feature);
  const samples = examples.map((example): Sampled => ({ example, taken: new Set(), roles: [], rows: [] }));
  let weights = Float64Array.from(prior.weights);
  // Each weight's distance from the prior, in units of its deviation.
  let point = new Float64Array(0);

  for (let round = 0; round < rounds; round++) {
    for (const sample of samples) {
      sampleOptions(sample, scoreLayers({ index, weights }, sample.example.query), negatives, index);
    }
    const size = index.features.length;
    const grown = (values: ArrayLike<number>) => {
      const all = new Float64Array(size);
      all.set(values);
      return all;
    };
    const deviations = new Float64Array(index.features.map(deviationOf));
    const centre = grown(prior.weights);
    const current = grown([]);
    const moveTo = (at: Float64Array) => {
      for (let i = 0; i < size; i++) current[i] = centre[i] + deviations[i] * at[i];
    };
    const objective = (at: Float64Array, gradient: Float64Array) => {
      moveTo(at);
      gradient.fill(0);
      let loss = 0;
      for (const sample of samples) loss += lossOf(sample, current, gradient);
      for (let i = 0; i < size; i++) {
        gradient[i] = gradient[i] * deviations[i] + at[i];
        loss += (at[i] * at[i]) / 2;
      }
      return loss;
    };
    point = grown(point);
    minimize(objective, point, round === rounds - 1 ? STEPS.last : STEPS.earlier);
    moveTo(point);
    weights = current;
  }

  const ranker: Ranker = { features: [], weights: [] };
  for (const [i, feature] of index.features.entries()) {
    if (Math.abs(weights[i]) < SMALLEST_WEIGHT) continue;
    ranker.features.push(feature);
    ranker.weights.push(Math.round(weights[i] * 1000) / 1000);
  }
  return ranker;
}
