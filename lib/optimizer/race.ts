import { sum, sumBy, uniq } from "es-toolkit";
import type { Brief } from "./brief";
import { excessOf } from "./guardrails/ceilings";
import type { Measurement, Result } from "./measure";

const FEWEST_DOCUMENTS = 5;
const PLENTY_OF_ERRORS = 20;
/** How many standard errors a difference on a few documents must reach to settle the matter. A wrong keep costs more. */
const CLEAR = { gain: 2, loss: 1.4 };
/** A few documents tell the cost of a page only roughly. */
const CLEARLY_OVER = 1.5;

/** The numbers of documents after which a paid edit is looked at: a fifth, a half, all. */
export const lapsOf = (documents: number): number[] =>
  uniq([1 / 5, 1 / 2, 1].map((share) => Math.min(documents, Math.max(FEWEST_DOCUMENTS, Math.ceil(documents * share)))));

const lossOf = ({ cells }: Result) => sumBy(cells, ({ outcome, weight }) => (outcome === "right" ? 0 : weight));

/** Whether more documents are unlikely to change the decision on an edit. Both sides cover the same documents. */
export function isSettled(brief: Brief, before: Measurement, after: Measurement): boolean {
  const excess = excessOf(brief, after);
  if (excess || excessOf(brief, before)) return !excessOf(brief, before) && (excess?.times ?? 0) > CLEARLY_OVER;
  const gains = after.results.map((result, index) => lossOf(before.results[index]) - lossOf(result));
  const standardErrors = sum(gains) / Math.hypot(...gains);
  return (standardErrors >= CLEAR.gain && showsEnough(after)) || standardErrors <= -CLEAR.loss;
}

/** Whether a few documents can stand for a config as the best so far: only while they show errors enough to work from. */
export const showsEnough = ({ summary }: Measurement): boolean => summary.cells - summary.right >= PLENTY_OF_ERRORS;
