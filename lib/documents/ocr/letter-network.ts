import { NETWORK_SCRIPTS } from "@/lib/documents/scripts";
import { type Grid, multiply } from "./onnx";

const SMALL = "àáâãäåāăąæçćčďđèéêëēėęěğģìíîïīįķĺļľłñńņňòóôõöőøœŕřśşšșťțþùúûüūůűųýźżž";

/** The letters and signs of European languages that the recognizer lacks, or hardly ever gives. */
export const EXTRA_LETTERS = [...`${SMALL}${SMALL.toUpperCase()}ßðıİ€£¿¡«»„ºª`];

/** At one step along a line: the recognizer is right; or it sees a part of an extra letter; or that letter, a script or a space. */
export const [AS_READ, PART, SPACE] = ["as read", "part", " "];
export const CLASSES = [AS_READ, PART, ...EXTRA_LETTERS, ...NETWORK_SCRIPTS, SPACE];

/**
 * One hidden layer over the recognizer's own features. It adds what the recognizer was never taught, for a fiftieth of
 * its work. `npm run train-letters` makes it.
 */
export type LetterNetwork = { means: Float32Array; deviations: Float32Array; first: Grid; second: Grid };

/** Each feature as so many deviations from its mean, and a last row of ones for the hidden layer's biases. */
export function standardized({ means, deviations }: LetterNetwork, { data, dims: [rows, steps] }: Grid): Grid {
  const standard = new Float32Array(data.length + steps).fill(1, data.length);
  for (let row = 0; row < rows; row++) {
    const [mean, scale] = [means[row], 1 / deviations[row]];
    for (let at = row * steps; at < (row + 1) * steps; at++) standard[at] = (data[at] - mean) * scale;
  }
  return { data: standard, dims: [rows + 1, steps] };
}

const NEGLIGIBLE = -16;

/** From standardized features to a row of chances for each step, one for each of the classes. */
export async function classChances({ first, second }: LetterNetwork, input: Grid) {
  const hidden = await multiply(input, first, "left");
  for (let at = 0; at < hidden.data.length; at++) if (hidden.data[at] < 0) hidden.data[at] = 0;
  const { data } = await multiply(hidden, second);
  const chances = Array.from({ length: input.dims[1] }, (_, step) => {
    const row = data.subarray(step * CLASSES.length, (step + 1) * CLASSES.length);
    let [most, total] = [-Infinity, 0];
    for (let id = 0; id < row.length; id++) if (row[id] > most) most = row[id];
    for (let id = 0; id < row.length; id++) {
      row[id] = row[id] - most < NEGLIGIBLE ? 0 : Math.exp(row[id] - most);
      total += row[id];
    }
    for (let id = 0; id < row.length; id++) row[id] /= total;
    return row;
  });
  return { hidden, chances };
}
