import { mapValues, omit, once } from "es-toolkit";
import { CLASSES, type LetterNetwork } from "./letter-network";

/** Whole numbers of 8 or 16 bits in base64, and what one of them is worth. */
type Packed = { bits: number; unit: number; numbers: string };

const wholeNumbers = (bits: number) => (bits === 8 ? Int8Array : Int16Array);

function pack(values: Float32Array, bits: number): Packed {
  const unit = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / (2 ** (bits - 1) - 1);
  const numbers = new (wholeNumbers(bits))(values.map((value) => Math.round(value / unit)));
  return { bits, unit, numbers: Buffer.from(numbers.buffer).toString("base64") };
}

function unpack({ bits, unit, numbers }: Packed): Float32Array {
  const { buffer } = new Uint8Array(Buffer.from(numbers, "base64"));
  return new Float32Array(new (wholeNumbers(bits))(buffer)).map((number) => number * unit);
}

export const packLetterNetwork = ({ means, deviations, first, second }: LetterNetwork): Record<string, Packed> => ({
  means: pack(means, 16),
  logSpreads: pack(deviations.map(Math.log), 16),
  first: pack(first.data, 8),
  second: pack(second.data, 16),
});

export const loadLetterNetwork = once(async (): Promise<LetterNetwork> => {
  const { means, logSpreads, first, second } = mapValues(
    omit((await import("./letter-weights.json")).default, ["made"]),
    unpack,
  );
  const hidden = second.length / CLASSES.length;
  return {
    means,
    deviations: logSpreads.map(Math.exp),
    first: { data: first, dims: [means.length + 1, hidden] },
    second: { data: second, dims: [hidden, CLASSES.length] },
  };
});
