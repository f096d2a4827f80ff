import { isBlank } from "@/lib/values/json";
import type { Cell, RowCounts, Tally } from "./score";

/** The weight of the right cells and of all cells: what the bootstrap resamples for each document. */
export type Weights = { right: number; total: number };

/** The share of its weight that a cell earns. */
export const creditOf = ({ outcome, credit = 0 }: Cell): number => (outcome === "right" ? 1 : credit);

export function weigh(cells: Cell[]): Weights {
  const weights = { right: 0, total: 0 };
  for (const cell of cells) {
    weights.total += cell.weight;
    weights.right += cell.weight * creditOf(cell);
  }
  return weights;
}

export function shareRight(parts: Weights[]): number {
  let [right, total] = [0, 0];
  for (const part of parts) {
    right += part.right;
    total += part.total;
  }
  return total > 0 ? right / total : 0;
}

export function tally(cells: Cell[]): Tally {
  const errors = { missing: 0, invented: 0, wrong: 0, format: 0, failed: 0 };
  let [right, found, given, wanted] = [0, 0, 0, 0];
  for (const cell of cells) {
    const { outcome, expected, actual, weight } = cell;
    if (outcome === "right") right++;
    else errors[outcome]++;
    if (!isBlank(actual)) given += weight;
    if (!isBlank(expected)) wanted += weight;
    if (!isBlank(expected)) found += weight * creditOf(cell);
  }
  const accuracy = shareRight([weigh(cells)]);
  const ifNone = given + wanted === 0 ? accuracy : 0;
  const [precision, recall] = [given, wanted].map((total) => (total > 0 ? found / total : ifNone));
  return { accuracy, precision, recall, cells: cells.length, right, errors };
}

export const addRows = (counts: RowCounts[]): RowCounts =>
  counts.reduce((sum, { tp, fd, fa, fn }) => ({ tp: sum.tp + tp, fd: sum.fd + fd, fa: sum.fa + fa, fn: sum.fn + fn }), {
    tp: 0,
    fd: 0,
    fa: 0,
    fn: 0,
  });
