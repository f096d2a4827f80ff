import { minimize } from "./minimize";
import { sumAt } from "./vectors";

/**
 * A bag's score is that under the prior, plus each of its variables times that variable's deviation. The `members` of a
 * bag are its variables, and run from its start to the next.
 */
export type Design = { priorScores: Float64Array; members: Int32Array; starts: Int32Array; deviations: Float64Array };

/** Returns the loss at the bags' scores, and adds its slope by each of them to `slopes`. */
type Loss = (scores: Float64Array, slopes: Float64Array) => number;

/** For each variable, the first one that is in the very same bags. Each bag in turn splits the classes that it meets. */
function firstsAlike({ members, starts, deviations }: Design): Int32Array {
  const classOf = new Int32Array(deviations.length);
  // By class: the last bag to split it, counted from 1, and the class that came of that.
  const [splitBy, splitInto] = [0, 1].map(() => new Int32Array(members.length + 1));
  let classes = 1;
  for (let bag = 1; bag < starts.length; bag++) {
    for (let at = starts[bag - 1]; at < starts[bag]; at++) {
      const old = classOf[members[at]];
      if (splitBy[old] !== bag) splitInto[old] = classes++;
      splitBy[old] = bag;
      classOf[members[at]] = splitInto[old];
    }
  }
  const firstOf = splitBy.fill(-1, 0, classes);
  const firsts = new Int32Array(classOf.length);
  for (let variable = 0; variable < firsts.length; variable++) {
    if (firstOf[classOf[variable]] < 0) firstOf[classOf[variable]] = variable;
    firsts[variable] = firstOf[classOf[variable]];
  }
  return firsts;
}

/**
 * Variables that are in the same bags move in proportion to their deviations, so one can stand for them all, with the
 * root of the sum of their squares. Most words come with the same few others, so this leaves far fewer.
 */
function merged(design: Design): { design: Design; mergedInto: Int32Array } {
  const firsts = firstsAlike(design);
  const mergedInto = new Int32Array(firsts.length);
  const squares: number[] = [];
  for (let variable = 0; variable < firsts.length; variable++) {
    mergedInto[variable] = firsts[variable] === variable ? squares.push(0) - 1 : mergedInto[firsts[variable]];
    squares[mergedInto[variable]] += design.deviations[variable] ** 2;
  }
  const [members, starts] = [design.members.slice(), design.starts.slice()];
  let count = 0;
  for (let bag = 1; bag < starts.length; bag++) {
    for (let at = design.starts[bag - 1]; at < design.starts[bag]; at++)
      if (firsts[members[at]] === members[at]) members[count++] = mergedInto[members[at]];
    starts[bag] = count;
  }
  return { design: { ...design, members, starts, deviations: new Float64Array(squares.map(Math.sqrt)) }, mergedInto };
}

function scoreBags({ priorScores, members, starts }: Design, shifts: Float64Array, scores: Float64Array): void {
  for (let bag = 0; bag < scores.length; bag++)
    scores[bag] = priorScores[bag] + sumAt(shifts, members, starts[bag], starts[bag + 1]);
}

function spreadSlopes({ members, starts }: Design, slopes: Float64Array, gradient: Float64Array): void {
  for (let bag = 0; bag < slopes.length; bag++) {
    const slope = slopes[bag];
    if (slope !== 0) for (let at = starts[bag], end = starts[bag + 1]; at < end; at++) gradient[members[at]] += slope;
  }
}

/** The variables that make least the loss plus half their squares. `start` has the first of them, from an earlier fit. */
export function fitVariables(whole: Design, lossOf: Loss, start: Float64Array, steps: number): Float64Array {
  const { design, mergedInto } = merged(whole);
  const { deviations, priorScores } = design;
  const shareOf = (variable: number) => whole.deviations[variable] / deviations[mergedInto[variable]];
  const [point, shifts] = [0, 1].map(() => new Float64Array(deviations.length));
  const [scores, slopes] = [0, 1].map(() => new Float64Array(priorScores.length));
  const objective = (at: Float64Array, gradient: Float64Array): number => {
    for (let i = 0; i < at.length; i++) shifts[i] = deviations[i] * at[i];
    scoreBags(design, shifts, scores);
    let loss = lossOf(scores, slopes.fill(0));
    spreadSlopes(design, slopes, gradient.fill(0));
    for (let i = 0; i < at.length; i++) {
      gradient[i] = gradient[i] * deviations[i] + at[i];
      loss += (at[i] * at[i]) / 2;
    }
    return loss;
  };
  for (let i = 0; i < start.length; i++) point[mergedInto[i]] += shareOf(i) * start[i];
  minimize(objective, point, steps);
  const fitted = new Float64Array(mergedInto.length);
  for (let i = 0; i < fitted.length; i++) fitted[i] = shareOf(i) * point[mergedInto[i]];
  return fitted;
}
