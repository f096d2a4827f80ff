// Sums here run in several strands, since each addition of a single one has to wait for the last.

export function dot(a: Float64Array, b: Float64Array): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < a.length; i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return even + odd + (i < a.length ? a[i] * b[i] : 0);
}

export function addScaled(target: Float64Array, base: Float64Array, factor: number, other: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] = base[i] + factor * other[i];
}

/** The sum of the values at a stretch of `places`. */
export function sumAt(values: Float64Array, places: Uint16Array | Int32Array, from: number, to: number): number {
  let even = 0;
  let odd = 0;
  let at = from;
  for (; at + 3 < to; at += 4) {
    even += values[places[at]] + values[places[at + 2]];
    odd += values[places[at + 1]] + values[places[at + 3]];
  }
  for (; at < to; at++) even += values[places[at]];
  return even + odd;
}
