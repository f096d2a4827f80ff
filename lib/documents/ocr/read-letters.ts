import type { Cutting } from "./cut-strip";
import type { PaddleModels } from "./paddle-models";

export type Option = { text: string; chance: number };

export type Letter = Option & {
  /** Its middle, in pixels along the cutting. */
  at: number;
  /** The recognizer's highest chance of a space since the letter before. */
  spaceBefore: number;
  /** What else it might be: another letter, nothing, or itself and one more. */
  others: Option[];
};

const WORTH_KEEPING = 0.003;

/** The letters in a strip of text. The recognizer gives every class a chance at each step along it. */
export async function readLetters({ recognizer, alphabet }: PaddleModels, cutting: Cutting): Promise<Letter[]> {
  const planes = new Float32Array(3 * cutting.shades.length);
  for (let plane = 0; plane < 3; plane++) planes.set(cutting.shades, plane * cutting.shades.length);
  const { data, dims } = await recognizer(planes, cutting);
  const [, steps, classes] = dims;
  const space = classes - 1;
  const stride = cutting.width / steps;
  const letters: Letter[] = [];
  let previous = "";
  let spaceBefore = 0;
  for (let step = 0; step < steps; step++) {
    const chances = data.subarray(step * classes, (step + 1) * classes);
    const blank = chances[0] + chances[space];
    const options: Option[] = [];
    for (let id = 1; id < space && blank < 0.98; id++) {
      if (chances[id] > WORTH_KEEPING) options.push({ text: alphabet[id], chance: chances[id] });
    }
    const [best, ...others] = options.sort((a, b) => b.chance - a.chance);
    const last = letters.at(-1);
    if (!best || blank > 0.5) {
      spaceBefore = Math.max(spaceBefore, chances[space]);
      for (const { text, chance } of options) {
        if (last && text !== previous)
          last.others.push({ text: last.text + text, chance: (last.chance * chance) / blank });
      }
      previous = "";
      continue;
    }
    others.push({ text: "", chance: blank });
    if (!last || best.text !== previous) letters.push({ ...best, at: (step + 0.5) * stride, spaceBefore, others });
    else {
      last.at += stride / 2;
      if (best.chance > last.chance) Object.assign(last, best, { others });
    }
    spaceBefore = 0;
    previous = best.text;
  }
  return letters;
}
