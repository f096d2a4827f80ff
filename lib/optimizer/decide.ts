import { sum, sumBy } from "es-toolkit";
import { formatCount } from "@/lib/format";
import type { Cell } from "@/lib/scoring/score";
import { creditOf } from "@/lib/scoring/tally";
import type { Measurement, Result } from "./measure";

/** Finding the value is most of the work, so a value in the wrong format is most of a success. */
const FORMAT_CREDIT = 0.75;

/** So many documents mended, with none spoiled, is evidence enough. */
const PLAIN_GAIN = 3;

/** An edit that gains nothing must cost less than this share of what it replaces. */
const CHEAPER = 0.95;

/** The evidence asked of an edit that is wanted for its own sake: it may lose up to so many standard errors. */
export const UNLESS_WORSE = -2;

export const credit = (cell: Cell) => Math.max(creditOf(cell), cell.outcome === "format" ? FORMAT_CREDIT : 0);

/** What an edit gained in each document and in all, and the standard error of that sum. */
export function pairedGains(before: Measurement, after: Measurement, creditFor: (cell: Cell) => number) {
  const loss = ({ cells }: Result) => sumBy(cells, (cell) => cell.weight * (1 - creditFor(cell)));
  const gains = after.results.map((result, index) => loss(before.results[index]) - loss(result));
  return { gains, gain: sum(gains), noise: Math.hypot(...gains) };
}

export const isCheaper = (before: Measurement, after: Measurement): boolean =>
  (after.costPerPage ?? Infinity) < CHEAPER * (before.costPerPage ?? 0);

export type Decision = { kept: boolean; verdict: string };

/**
 * Keeps an edit whose gain stands out from chance, paired over documents, and that does not lower accuracy.
 * `evidence` is the gain asked for, in standard errors: more for an edit that makes the pipeline slower or dearer.
 */
export function decide(options: { before: Measurement; after: Measurement; evidence?: number }): Decision {
  const { before, after, evidence = 1 } = options;
  const { gains, gain, noise } = pairedGains(before, after, credit);
  const better = gains.filter((value) => value > 0).length;
  const worse = gains.filter((value) => value < 0).length;
  const tally = `${formatCount(better, "document")} better, ${worse} worse`;

  if (evidence < 0 && gain <= 0 && gain >= evidence * noise)
    return { kept: true, verdict: `No worse beyond chance: ${tally}.` };
  if (after.summary.accuracy < before.summary.accuracy) return { kept: false, verdict: `Less accurate: ${tally}.` };
  // Large gains in a few documents can never stand many standard errors out, however plain they are.
  const isPlain = better >= PLAIN_GAIN && worse === 0;
  if (isPlain || (gain > 0 && gain >= evidence * noise - 1e-9)) return { kept: true, verdict: `Better: ${tally}.` };
  if (gain >= 0 && isCheaper(before, after)) {
    return { kept: true, verdict: `As accurate, and cheaper: ${tally}.` };
  }
  if (noise === 0) return { kept: false, verdict: "No document scored differently, so the simpler config stays." };
  return { kept: false, verdict: `Too close to tell from chance (${tally}), so the simpler config stays.` };
}
