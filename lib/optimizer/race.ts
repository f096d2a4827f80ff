import { uniq } from "es-toolkit";
import { creditOf } from "@/lib/scoring/tally";
import type { Brief } from "./brief";
import { pairedGains } from "./decide";
import { excessOf } from "./guardrails/ceilings";
import type { Measurement } from "./measure";

const FEWEST_DOCUMENTS = 5;
const PLENTY_OF_ERRORS = 20;
/** In standard errors. It takes at least four documents that move the same way, and more where some move the other. */
const CLEAR = 2;
/** A few documents tell the cost of a page only roughly. */
const CLEARLY_OVER = 1.5;

/** The numbers of documents after which a paid edit is looked at: a fifth, a half, all. */
export const lapsOf = (documents: number): number[] =>
  uniq([1 / 5, 1 / 2, 1].map((share) => Math.min(documents, Math.max(FEWEST_DOCUMENTS, Math.ceil(documents * share)))));

/**
 * Whether to decide on an edit from these few documents: only if it clearly loses, or clearly gains and leaves errors
 * enough to work from. A small gain cannot be told from none here, so it is measured on. Both sides cover the same ones.
 */
export function isSettled(brief: Brief, before: Measurement, after: Measurement): boolean {
  if (excessOf(brief, before)) return false;
  const excess = excessOf(brief, after);
  if (excess) return excess.times > CLEARLY_OVER;
  const { gain, noise } = pairedGains(before, after, creditOf);
  return noise > 0 && (gain <= -CLEAR * noise || (gain >= CLEAR * noise && showsEnough(after)));
}

/** Whether a few documents can stand for a config as the best so far: only while they show errors enough to work from. */
export const showsEnough = ({ summary }: Measurement): boolean => summary.cells - summary.right >= PLENTY_OF_ERRORS;
