import { isBlank } from "@/lib/values/json";
import type { Cell, RowCounts, Tally } from "./score";

/** The weight of the right cells and of all cells: what the bootstrap resamples for each document. */
export type Weights = { right: number; total: number };

export function weigh(cells: Cell[]): Weights {
  const weights = { right: 0, total: 0 };
  for (const { outcome, weight } of cells) {
    weights.total += weight;
    if (outcome === "right") weights.right += weight;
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
  for (const { outcome, expected, actual, weight } of cells) {
    if (outcome === "right") right++;
    else errors[outcome]++;
    if (!isBlank(actual)) given += weight;
    if (!isBlank(expected)) wanted += weight;
    if (!isBlank(expected) && outcome === "right") found += weight;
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
