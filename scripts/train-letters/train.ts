import { chunk, sumBy } from "es-toolkit";
import { CLASSES, classChances, type LetterNetwork, SPACE, standardized } from "@/lib/documents/ocr/letter-network";
import { type Grid, multiply } from "@/lib/documents/ocr/onnx";
import { shuffled } from "@/lib/random";
import type { Example } from "./examples";
import { targetsOf } from "./targets";
import { between, random } from "./texts";

const HIDDEN = 192;
const LINES_A_BATCH = 16;
const RATE = 0.002;
const DECAY = 0.1;
/** The share of features hidden from each batch. */
const DROPOUT = 0.15;

const gridOf = (rows: number, columns: number, fill: (row: number, column: number) => number): Grid => ({
  data: Float32Array.from({ length: rows * columns }, (_, at) => fill(Math.floor(at / columns), at % columns)),
  dims: [rows, columns],
});

/** The features of several lines, side by side. */
function sideBySide(examples: Example[]): Grid {
  const [rows, steps] = [examples[0].features.dims[0], sumBy(examples, ({ features }) => features.dims[1])];
  const data = new Float32Array(rows * steps);
  let start = 0;
  for (const { features } of examples) {
    const [own, width] = [features.data, features.dims[1]];
    for (let row = 0; row < rows; row++) {
      for (let step = 0; step < width; step++) data[row * steps + start + step] = own[row * width + step];
    }
    start += width;
  }
  return { data, dims: [rows, steps] };
}

function meansAndDeviations(examples: Example[]): Pick<LetterNetwork, "means" | "deviations"> {
  const { data, dims } = sideBySide(examples);
  const rows = Array.from({ length: dims[0] }, (_, row) => data.subarray(row * dims[1], (row + 1) * dims[1]));
  const means = Float32Array.from(rows, (row) => row.reduce((sum, value) => sum + value) / row.length);
  const variance = (row: Float32Array, mean: number) =>
    row.reduce((sum, value) => sum + (value - mean) ** 2, 0) / row.length;
  return { means, deviations: Float32Array.from(rows, (row, index) => Math.sqrt(variance(row, means[index])) + 1e-3) };
}

/** Ties the classes together: what is learned of ä serves ö, as a mark, and å, as a letter. */
function sharedTraits(): Grid {
  const traits = CLASSES.map((name) => {
    const [base, mark = "plain"] = name.normalize("NFD");
    return name.length > 1 || name === SPACE
      ? [name]
      : [name, `base ${base}`, mark, `${mark} ${base === base.toLowerCase()}`, "letter"];
  });
  const all = [...new Set(traits.flat())];
  return gridOf(all.length, CLASSES.length, (trait, id) => (traits[id].includes(all[trait]) ? 0.6 : 0));
}

/** AdamW. Gives a function that moves the weights against a gradient. */
function optimizerOf({ data: weights }: Grid) {
  const [drift, size] = [new Float32Array(weights.length), new Float32Array(weights.length)];
  return ({ data: gradient }: Grid, rate: number) => {
    for (let at = 0; at < weights.length; at++) {
      drift[at] += 0.1 * (gradient[at] - drift[at]);
      size[at] += 0.01 * (gradient[at] * gradient[at] - size[at]);
      weights[at] -= rate * (drift[at] / (Math.sqrt(size[at]) + 1e-6) + DECAY * weights[at]);
    }
  };
}

export async function train(examples: Example[], rounds: number): Promise<LetterNetwork> {
  const traits = sharedTraits();
  const scales = meansAndDeviations(examples.slice(0, 1000));
  const first = gridOf(scales.means.length + 1, HIDDEN, () => between(-0.02, 0.02));
  const toTraits = gridOf(HIDDEN, traits.dims[0], () => between(-0.05, 0.05));
  const current = async () => ({ ...scales, first, second: await multiply(toTraits, traits) });
  const [moveFirst, moveSecond] = [first, toTraits].map(optimizerOf);
  const batches = Array.from({ length: rounds }, () => chunk(shuffled(examples, random), LINES_A_BATCH)).flat();

  for (const [index, batch] of batches.entries()) {
    const network = await current();
    const deviations = scales.deviations.map((deviation) =>
      random() < DROPOUT ? Infinity : deviation * (1 - DROPOUT),
    );
    const input = standardized({ ...network, deviations }, sideBySide(batch));
    const { hidden, chances } = await classChances(network, input);
    const errors = { data: new Float32Array(chances.length * CLASSES.length), dims: [chances.length, CLASSES.length] };
    let at = 0;
    for (const example of batch) {
      const own = chances.splice(0, example.features.dims[1]);
      for (const [step, target] of targetsOf(example, own).entries()) {
        for (let id = 0; id < target.length; id++) errors.data[at++] = own[step][id] - target[id];
      }
    }
    const hiddenErrors = await multiply(errors, network.second, "right");
    for (let unit = 0; unit < hidden.data.length; unit++) if (hidden.data[unit] === 0) hiddenErrors.data[unit] = 0;
    const rate = RATE * Math.min(index / 100, 1 - index / batches.length);
    moveSecond(await multiply(await multiply(hidden, errors, "left"), traits, "right"), rate);
    moveFirst(await multiply(input, hiddenErrors), rate);
  }
  return current();
}
