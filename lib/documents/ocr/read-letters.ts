import { SPACE } from "./letter-network";
import { chanceOf, type Option, type Step, seenAt } from "./read-steps";

export type Letter = Option & {
  /** Its middle, in pixels along the cutting. */
  at: number;
  /** The recognizer's highest chance of a space since the letter before. */
  spaceBefore: number;
  /** The letter network's chance of one. */
  spaceSeen: number;
  /** What else it might be: another letter, nothing, or itself and one more. */
  others: Option[];
};

/** The letters in a cutting of some width. A letter may be seen at several steps in a row. */
export function readLetters(steps: Step[], width: number): Letter[] {
  const stride = width / steps.length;
  const letters: Letter[] = [];
  let previous = "";
  let [spaceBefore, spaceSeen] = [0, 0];
  for (const [step, { blank, space, options }] of steps.entries()) {
    const [best, ...others] = options;
    const last = letters.at(-1);
    if (!best || blank > 0.5) {
      spaceBefore = Math.max(spaceBefore, space);
      spaceSeen += chanceOf(steps[step], SPACE);
      // A glimpse of the letter just before or just after is no further letter.
      const next = steps[step + 1] && seenAt(steps[step + 1]);
      for (const { text, chance } of options) {
        if (last && text !== previous && text !== next)
          last.others.push({ text: last.text + text, chance: (last.chance * chance) / blank });
      }
      previous = "";
      continue;
    }
    others.push({ text: "", chance: blank });
    if (!last || best.text !== previous)
      letters.push({ ...best, at: (step + 0.5) * stride, spaceBefore, spaceSeen, others });
    else {
      last.at += stride / 2;
      if (best.chance > last.chance) Object.assign(last, best, { others });
    }
    [spaceBefore, spaceSeen] = [0, 0];
    previous = best.text;
  }
  return letters;
}
