import { HAN } from "./alphabet";
import { CLASSES, classChances, EXTRA_LETTERS, standardized } from "./letter-network";
import { loadLetterNetwork } from "./letter-weights";
import type { Cutting, PaddleModels, Recognizer } from "./paddle-models";

export type Option = { text: string; chance: number };

/** What is seen at one place along a line. Options come likeliest first. */
export type Step = {
  /** The recognizer's chances of nothing or a space, of a space alone, and of letters. */
  blank: number;
  space: number;
  options: Option[];
  /** The chance of a Chinese character that is not among the options. */
  unlisted: number;
  /** The letter network's classes. */
  classes: Option[];
};

export const chanceOf = ({ classes }: Step, name: string): number =>
  classes.find(({ text }) => text === name)?.chance ?? 0;

/** The letter that the recognizer alone sees at a step, if any. */
export const seenAt = ({ blank, options }: Step): string => (blank > 0.5 ? "" : (options[0]?.text ?? ""));

const WORTH_KEEPING = 0.003;

function likely(chances: Float32Array, names: string[], from: number, to: number): Option[] {
  const options: Option[] = [];
  for (let id = from; id < to; id++) {
    if (chances[id] > WORTH_KEEPING) options.push({ text: names[id], chance: chances[id] });
  }
  return options.sort((a, b) => b.chance - a.chance);
}

export async function readSteps({ recognize, alphabet }: Recognizer, cutting: Cutting): Promise<Step[]> {
  const { chances, features } = await recognize(cutting);
  const network = await loadLetterNetwork();
  const second = await classChances(network, standardized(network, features));
  return second.chances.map((classes, step) => {
    const row = chances.data.subarray(step * alphabet.length, (step + 1) * alphabet.length);
    const space = row[row.length - 1];
    const blank = row[0] + space;
    const options = blank < 0.98 ? likely(row, alphabet, 1, row.length - 1) : [];
    const unlisted = options.reduce((left, { chance }) => left - chance, 1 - blank);
    return { blank, space, options, unlisted, classes: likely(classes, CLASSES, 0, CLASSES.length) };
  });
}

/** The chance from which a step plainly shows an accented letter or a Chinese character. */
const PLAIN = 0.9;
/** The chance from which a step may be one or another Chinese character. */
const LIKELY = 0.8;
/** Once this many lines of a page do, and this share of its lines so far, most of the others will too. */
const [FEWEST_UNUSUAL, SHARE_UNUSUAL] = [2, 0.3];

const shows = (options: Option[], isWanted: (text: string) => boolean) =>
  options.some(({ text, chance }) => chance > PLAIN && isWanted(text));

/** A zero with a stroke through it passes for Ø. */
const isUnusual = (step: Step) =>
  step.unlisted > LIKELY ||
  shows(step.options, (text) => HAN.test(text)) ||
  (seenAt(step) !== "0" && shows(step.classes, (text) => EXTRA_LETTERS.includes(text)));

/**
 * Reads the lines of one page with the quantized recognizer. Accents and Chinese characters hang on finer differences,
 * so the exact one reads again any line that has them, and reads alone on a page that is full of them.
 */
export function stepReader({ recognizer, quantizedRecognizer }: PaddleModels): (cutting: Cutting) => Promise<Step[]> {
  let [lines, unusual] = [0, 0];
  return async (cutting) => {
    const startsExact = unusual >= Math.max(FEWEST_UNUSUAL, SHARE_UNUSUAL * lines);
    const steps = await readSteps(startsExact ? recognizer : quantizedRecognizer, cutting);
    lines++;
    if (!steps.some(isUnusual)) return steps;
    unusual++;
    return startsExact ? steps : readSteps(recognizer, cutting);
  };
}
