import { addScaled, dot } from "./vectors";

/** Returns the loss at a point, and fills in its gradient. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MEMORY = 5;
const SMALLEST_GAIN = 1e-3;

type Move = { step: Float64Array; change: Float64Array; curvature: number };

/** Turns a gradient, in place, into the step that the past moves suggest against it. */
function applyCurvature(direction: Float64Array, moves: Move[]): void {
  const shares: number[] = [];
  for (let i = moves.length - 1; i >= 0; i--) {
    shares[i] = dot(moves[i].step, direction) / moves[i].curvature;
    addScaled(direction, direction, -shares[i], moves[i].change);
  }
  const last = moves.at(-1);
  const scale = last ? last.curvature / dot(last.change, last.change) : 1 / (1 + Math.sqrt(dot(direction, direction)));
  addScaled(direction, direction, scale - 1, direction);
  for (const [i, { step, change, curvature }] of moves.entries()) {
    addScaled(direction, direction, shares[i] - dot(change, direction) / curvature, step);
  }
}

/** Limited-memory BFGS with a backtracking line search. Moves `point` to a minimum near it. */
export function minimize(objective: Objective, point: Float64Array, iterations: number): void {
  const vector = () => new Float64Array(point.length);
  const [gradient, direction, next, nextGradient] = [vector(), vector(), vector(), vector()];
  const moves: Move[] = [];
  let loss = objective(point, gradient);
  for (let iteration = 0; iteration < iterations; iteration++) {
    direction.set(gradient);
    applyCurvature(direction, moves);
    const slope = dot(gradient, direction);
    if (!(slope > 1e-10)) return;
    let nextLoss = Infinity;
    for (let length = 1; !(nextLoss <= loss - 1e-4 * length * slope); length /= 2) {
      if (length < 1e-6) return;
      addScaled(next, point, -length, direction);
      nextLoss = objective(next, nextGradient);
    }
    const move = (moves.length === MEMORY && moves.shift()) || { step: vector(), change: vector(), curvature: 0 };
    addScaled(move.step, next, -1, point);
    addScaled(move.change, nextGradient, -1, gradient);
    move.curvature = dot(move.step, move.change);
    if (move.curvature > 1e-12) moves.push(move);
    point.set(next);
    gradient.set(nextGradient);
    if (loss - nextLoss < SMALLEST_GAIN * loss && iteration > 2) return;
    loss = nextLoss;
  }
}
