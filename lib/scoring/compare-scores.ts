import { middle95, resampleAccuracy, Z_95 } from "./bootstrap";
import type { Cell, CellChange, Comparison, ScoredDocument } from "./score";
import { inIdOrder } from "./summarize";
import { shareRight, type Weights, weigh } from "./tally";

/** If fewer documents differ, all of them could lean one way by luck more than 1 time in 20. */
const FEWEST_DIFFERING = 6;
/** A difference that is there shows 4 times in 5 when it is this many standard errors past the 95% mark. */
const Z_POWER = 0.84;

/** Cells by their place in the label. Those of spare rows have none, and are numbered within their field. */
export function byPlace(cells: Cell[]): Map<string, Cell> {
  const spare = new Map<string, number>();
  return new Map(
    cells.map((cell) => {
      if (cell.expectedAt !== null) return [cell.expectedAt, cell];
      spare.set(cell.field, (spare.get(cell.field) ?? 0) + 1);
      return [`${spare.get(cell.field)} ${cell.field}`, cell];
    }),
  );
}

const isRight = (cell: Cell | null) => cell === null || cell.outcome === "right";

export function changedCells(first: ScoredDocument, second: ScoredDocument): CellChange[] {
  const [before, after] = [byPlace(first.cells), byPlace(second.cells)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((place) => ({ document: first.id, before: before.get(place) ?? null, after: after.get(place) ?? null }))
    .filter((change) => isRight(change.before) !== isRight(change.after));
}

function documentsToTell(documents: number, differing: number, difference: number, [low, high]: [number, number]) {
  if (Math.abs(difference) < 1e-12) return null;
  const standardError = (high - low) / (2 * Z_95);
  const times = Math.max((((Z_95 + Z_POWER) * standardError) / difference) ** 2, FEWEST_DIFFERING / differing);
  return Math.max(1, Math.ceil(documents * (times - 1)));
}

/** How `after` stands against `before`, which are the same documents in the same order. */
export function compareWeights(before: Weights[], after: Weights[]): Omit<Comparison, "better" | "worse"> {
  const difference = shareRight(after) - shareRight(before);
  const [resampledBefore, resampledAfter] = resampleAccuracy([before, after]);
  const differences = resampledAfter.map((accuracy, draw) => accuracy - resampledBefore[draw]);
  const interval = middle95(differences);
  const differing = before.filter(
    ({ right, total }, at) => right !== after[at].right || total !== after[at].total,
  ).length;
  const real = differing >= FEWEST_DIFFERING && (interval[0] > 0 || interval[1] < 0);
  return {
    documents: before.length,
    difference,
    interval,
    chanceBetter: differences.reduce((sum, each) => sum + (Math.sign(each) + 1) / 2, 0) / differences.length,
    real,
    moreDocuments: real ? 0 : documentsToTell(before.length, differing, difference, interval),
  };
}

/** How `second` stands against `first`, paired by document id. */
export function compareScores(first: ScoredDocument[], second: ScoredDocument[]): Comparison {
  const secondById = new Map(second.map((document) => [document.id, document]));
  const pairs = inIdOrder(first).flatMap((document) => {
    const other = secondById.get(document.id);
    return other && document.cells.length + other.cells.length > 0 ? [[document, other]] : [];
  });
  const [before, after] = [0, 1].map((side) => pairs.map((pair) => weigh(pair[side].cells)));
  const changes = pairs.flatMap(([a, b]) => changedCells(a, b));
  return {
    ...compareWeights(before, after),
    better: changes.filter((change) => isRight(change.after)),
    worse: changes.filter((change) => isRight(change.before)),
  };
}
