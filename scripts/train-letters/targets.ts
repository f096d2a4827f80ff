import { AS_READ, CLASSES, PART, SPACE } from "@/lib/documents/ocr/letter-network";
import type { Example, Wanted } from "./examples";

const [AS_READ_ID, PART_ID] = [AS_READ, PART].map((name) => CLASSES.indexOf(name));

/** The recognizer's own slips on plain letters are not the network's to mend, and must not rule a line out. */
const SLIP = 1e-4;

/**
 * The chance of each class at each step, given what the line says. No one knows at which step each letter stands, so
 * this sums over all ways to place them (connectionist temporal classification).
 */
export function targetsOf(example: Example, chances: Float32Array[]): Float32Array[] {
  const targets = chances.map(() => new Float32Array(CLASSES.length));
  if ("id" in example) {
    for (const target of targets) target[example.id] = 1;
    return targets;
  }
  // A blank before, between and after the letters.
  const states: (Wanted | undefined)[] = [undefined, ...example.letters.flatMap((letter) => [letter, undefined])];
  const isExtra = (state?: Wanted) => state !== undefined && "id" in state && state.text !== SPACE;
  const asRead = (step: number, state?: Wanted) =>
    state && "id" in state ? 0 : chances[step][AS_READ_ID] * (SLIP + (state ? state.read : example.blank)[step]);
  const ownClass = states.map((state, at) =>
    state && "id" in state ? state.id : !state && (isExtra(states[at - 1]) || isExtra(states[at + 1])) ? PART_ID : -1,
  );
  // A part counts for less than a blank, so that it is used only where the recognizer sees a letter too many.
  const own = (step: number, at: number) => (chances[step][ownClass[at]] ?? 0) * (states[at] ? 1 : 0.1);
  const fits = chances.map((_, step) => Float64Array.from(states, (state, at) => asRead(step, state) + own(step, at)));

  /** The chance of coming to each state at each step, from one end of the line. */
  function sweep(way: 1 | -1): Float64Array[] {
    const [firstStep, firstState] = way > 0 ? [0, 0] : [fits.length - 1, states.length - 1];
    const reach = fits.map(() => new Float64Array(states.length));
    reach[firstStep][firstState] = reach[firstStep][firstState + way] = 1;
    for (let step = firstStep; reach[step + way]; step += way) {
      for (let at = 0; at < states.length; at++) {
        const here = reach[step][at] * fits[step][at];
        const farthest = states[at]?.text === states[at + 2 * way]?.text ? 1 : 2;
        for (let move = 0; move <= farthest; move++) {
          const to = at + move * way;
          if (to >= 0 && to < states.length) reach[step + way][to] += here;
        }
      }
    }
    return reach;
  }

  const [forward, backward] = [sweep(1), sweep(-1)];
  for (const [step, target] of targets.entries()) {
    const total = fits[step].reduce((sum, fit, at) => sum + forward[step][at] * fit * backward[step][at], 0);
    if (!(total > 0)) return chances;
    for (const [at, state] of states.entries()) {
      const share = (forward[step][at] * backward[step][at]) / total;
      target[AS_READ_ID] += share * asRead(step, state);
      if (ownClass[at] >= 0) target[ownClass[at]] += share * own(step, at);
    }
  }
  return targets;
}
