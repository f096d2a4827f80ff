import { FeatureIndex } from "./feature-index";
import { minimize } from "./minimize";
import { featuresOf, type Question } from "./question";
import { bestOptions, type Ranker, scoreLayers } from "./rank";

export type Lesson = {
  question: Question;
  /**
   * Each answer is the options that would give it, of which any may be the true one. Every answer must beat the wrong
   * options and the question's `none`; answers do not compete with each other.
   */
  answers: number[][];
  /** How much it counts that `none` beats the wrong options. By default 1 without answers, and 0 with. */
  noneWeight?: number;
};

export type Training = {
  /** What is believed before any lesson. Weights are drawn toward it. */
  prior?: Ranker;
  /** How far a feature's weight is expected to lie from the prior. 0 leaves it there. */
  spreadOf?: (feature: number) => number;
  /** How many times to look for the wrong options that score best, and how many to take each time. */
  rounds?: number;
  rivals?: number;
};

const WRONG = -1;
const NONE = -2;
/** A value printed on every row of a long table teaches no more than its likeliest few places. */
const MOST_PLACES = 12;
const SMALLEST_WEIGHT = 0.004;
/** Of the minimizer in each round. An earlier round has only to find the rivals for the next. */
const STEPS = { earlier: 8, last: 30 };

/** The options of one lesson that take part in training. A role is an answer's number, WRONG or NONE. */
type Contest = { lesson: Lesson; taken: Set<number>; roles: number[]; rows: Int32Array[] };

function enlist(contest: Contest, scores: Float64Array, rivals: number, index: FeatureIndex): void {
  const { question, answers } = contest.lesson;
  const take = (option: number, role: number) => {
    if (contest.taken.has(option)) return;
    contest.taken.add(option);
    contest.roles.push(role);
    const features = featuresOf(question, option);
    const row = new Int32Array(features.length);
    for (let i = 0; i < row.length; i++) row[i] = index.add(features[i]);
    contest.rows.push(row);
  };
  for (const [role, options] of answers.entries()) {
    for (const option of options.toSorted((a, b) => scores[b] - scores[a]).slice(0, MOST_PLACES)) take(option, role);
  }
  for (const option of answers.flat()) scores[option] = -Infinity;
  if (question.none !== undefined) take(question.none, NONE);
  for (const option of bestOptions(scores, rivals)) if (scores[option] > -Infinity) take(option, WRONG);
}

/** The negative log of the chance of each answer, with its gradient added to `gradient`. */
function contestLoss({ lesson, roles, rows }: Contest, weights: Float64Array, gradient: Float64Array): number {
  const masses: number[] = [];
  let top = -Infinity;
  for (const row of rows) {
    let score = 0;
    for (let i = 0; i < row.length; i++) score += weights[row[i]];
    masses.push(score);
    if (score > top) top = score;
  }
  // Indexed by role + 2: none, wrong, then each answer.
  const totals: number[] = new Array(lesson.answers.length + 2).fill(0);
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
    const weight = lesson.noneWeight ?? (lesson.answers.length === 0 ? 1 : 0);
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
export function trainRanker(lessons: Lesson[], training: Training = {}): Ranker {
  const { prior = { features: [], weights: [] }, spreadOf = () => 1, rounds = 3, rivals = 16 } = training;
  const index = new FeatureIndex();
  for (const feature of prior.features) index.add(feature);
  const contests = lessons.map((lesson): Contest => ({ lesson, taken: new Set(), roles: [], rows: [] }));
  let weights = Float64Array.from(prior.weights);
  // Each weight's distance from the prior, in units of its spread.
  let point = new Float64Array(0);

  for (let round = 0; round < rounds; round++) {
    for (const contest of contests) {
      enlist(contest, scoreLayers({ index, weights }, contest.lesson.question), rivals, index);
    }
    const size = index.features.length;
    const grown = (values: ArrayLike<number>) => {
      const all = new Float64Array(size);
      all.set(values);
      return all;
    };
    const spreads = new Float64Array(index.features.map(spreadOf));
    const centre = grown(prior.weights);
    const current = grown([]);
    const moveTo = (at: Float64Array) => {
      for (let i = 0; i < size; i++) current[i] = centre[i] + spreads[i] * at[i];
    };
    const objective = (at: Float64Array, gradient: Float64Array) => {
      moveTo(at);
      gradient.fill(0);
      let loss = 0;
      for (const contest of contests) loss += contestLoss(contest, current, gradient);
      for (let i = 0; i < size; i++) {
        gradient[i] = gradient[i] * spreads[i] + at[i];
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
