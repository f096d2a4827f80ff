import { sum, sumBy, uniq } from "es-toolkit";
import { formatCount } from "@/lib/format";
import { credit, isCheaper, pairedGains } from "@/lib/optimizer/decide";
import type { LabelledDocument, Measurement, Result } from "@/lib/optimizer/measure";
import { changedCells } from "@/lib/scoring/compare-scores";

/** With fewer tuning documents, too few would be left to read, and too few held back to tell anything. */
const FEWEST_DOCUMENTS = 12;

/**
 * The ids of the third of the tuning documents that an agent may not read. They go by content alone, so that copies
 * stay together and a later run holds back much the same ones.
 */
export function heldBack(documents: LabelledDocument[]): Set<string> {
  const hashes = uniq(documents.map(({ file }) => file.hash)).sort();
  const held = hashes.length < FEWEST_DOCUMENTS ? [] : hashes.slice(-Math.floor(hashes.length / 3));
  return new Set(documents.filter(({ file }) => held.includes(file.hash)).map(({ id }) => id));
}

const errorsIn = ({ cells }: Result) => sumBy(cells, (cell) => (cell.weight > 0 ? 1 - credit(cell) : 0));

/**
 * Why an agent's edit, though it scores better, shows nothing about new documents. Learned parts are fitted without the
 * document that they are scored on; a rule gets the same check from the documents that its author has not read.
 */
export function signOfOverfitting(edit: {
  before: Measurement;
  after: Measurement;
  /** Set where the edit writes a rule. */
  unread?: Set<string>;
}): string | undefined {
  const { before, after, unread = new Set() } = edit;
  const { gains, gain } = pairedGains(before, after, credit);
  const mended = after.results.flatMap((result, at) =>
    gains[at] > 0 ? errorsIn(before.results[at]) - errorsIn(result) : [],
  );
  const saves = isCheaper(before, after);
  if (mended.length === 1 && mended[0] <= 1 && !saves)
    return "It mends a single value, which may be chance, so the simpler config stays.";

  const held = after.results.flatMap(({ id }, at) => (unread.has(id) ? at : []));
  const heldGain = sum(held.map((at) => gains[at]));
  const those = `the ${formatCount(held.length, "document")} that the agent has not read`;
  if (heldGain < 0) return `The rule does harm in ${those}.`;
  if (heldGain > 0 || gain <= 0 || saves) return undefined;
  const changed = after.results.flatMap((result, at) => changedCells(before.results[at], result));
  const fields = new Set(changed.map((change) => (change.after ?? change.before)?.field));
  // Where those documents have no error to mend, doing no harm is all that a rule can show.
  const isNeeded = held.some((at) =>
    before.results[at].cells.some(({ field, outcome }) => outcome !== "right" && fields.has(field)),
  );
  return isNeeded ? `The rule gains nothing in ${those}, though they have errors in its fields.` : undefined;
}
