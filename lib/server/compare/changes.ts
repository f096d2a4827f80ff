import { sumBy } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { changedCells, compareWeights } from "@/lib/scoring/compare-scores";
import type { Cell } from "@/lib/scoring/score";
import { operation } from "@/lib/server/operation";
import { recentResults } from "@/lib/server/recent-results";
import { type StoredEvaluation, storedEvaluation, versionOf } from "@/lib/server/store/evaluations";
import { enoughFor, fieldsOf, type Marked, markedDocuments } from "@/lib/server/store/marks";
import { scoreAgain } from "@/lib/server/store/score-again";

/** The field of each value that is wrong in `one` and not in `other`. */
function missedOnlyBy(one: Marked, other: Marked, fields: string[]): string[] {
  if (one.misses.length === 0) return [];
  const shared = new Set(other.misses.map(([, , place]) => place));
  return one.misses.filter(([, , place]) => !shared.has(place)).map(([field]) => fields[field]);
}

async function compare([before, after]: StoredEvaluation[]) {
  const [first, second] = await Promise.all([markedDocuments(before), markedDocuments(after)]);
  const secondById = new Map(second.map((document) => [document.documentId, document]));
  const pairs = first.flatMap((was) => {
    const is = secondById.get(was.documentId);
    return is && was.cells + is.cells > 0 ? [{ was, is }] : [];
  });
  const [fieldsBefore, fieldsAfter] = [before, after].map(fieldsOf);
  const changes = pairs.map(({ was, is }) => ({
    documentId: was.documentId,
    segment: was.segment,
    better: missedOnlyBy(was, is, fieldsBefore),
    worse: missedOnlyBy(is, was, fieldsAfter),
  }));
  // In the order of their content, so that the same files draw the same resamples in any project.
  pairs.sort((a, b) => (a.was.hash < b.was.hash ? -1 : Number(a.was.hash > b.was.hash)));
  const comparison = compareWeights(
    pairs.map(({ was }) => was),
    pairs.map(({ is }) => is),
  );
  const [better, worse] = (["better", "worse"] as const).map((way) => sumBy(changes, (each) => each[way].length));
  return { ...comparison, better, worse, changes };
}

const recent = recentResults(compare, { max: 20 });

/** How one evaluation stands against another. `changes` has, for each document, the fields of the values that differ. */
export async function compareEvaluations(before: StoredEvaluation, after: StoredEvaluation) {
  if (before.snapshotId !== after.snapshotId || (before.measure === "test") !== (after.measure === "test")) {
    throw new DocTuneError(
      "conflict",
      "These were measured on different documents or labels, so they cannot be compared.",
    );
  }
  return recent(`${versionOf(before)} ${versionOf(after)}`, [before, after]);
}

/** Each value of these documents that one evaluation has right and the other has not. */
async function changedValues(evaluations: StoredEvaluation[], documents: { documentId: string }[]) {
  const [first, second] = await Promise.all(evaluations.map((evaluation) => scoreAgain(evaluation, documents)));
  const secondById = new Map(second.map((document) => [document.id, document]));
  return first.flatMap((document) =>
    changedCells(document, secondById.get(document.id) ?? document).flatMap(({ before, after }) => {
      const cell = before ?? after;
      if (!cell) return [];
      const rightlyAbsent: Cell = { ...cell, actual: null, actualAt: null, outcome: "right" };
      const { id: documentId, name, segment } = document;
      const sides = { before: before ?? rightlyAbsent, after: after ?? rightlyAbsent };
      return { documentId, name, segment, field: cell.field, ...sides };
    }),
  );
}

export const listChanges = operation({
  input: z.object({
    projectId: z.string(),
    evaluationIds: z.tuple([z.string(), z.string()]),
    direction: z.enum(["better", "worse"]),
    field: z.string().optional(),
    segment: z.string().optional(),
    limit: z.int().min(1).max(100_000).default(50),
  }),
  needs: "view",
  async run({ projectId, evaluationIds, direction, field, segment, limit }) {
    const [before, after] = await Promise.all(
      evaluationIds.map((evaluationId) => storedEvaluation({ projectId, evaluationId })),
    );
    const isWanted = (each: string) => field === undefined || each === field;
    const counted = (await compareEvaluations(before, after)).changes
      .filter((change) => segment === undefined || change.segment === segment)
      .map((change) => ({ documentId: change.documentId, count: change[direction].filter(isWanted).length }));
    const changes = (await changedValues([before, after], enoughFor(limit, counted))).filter(
      (change) => isWanted(change.field) && (change.after.outcome === "right") === (direction === "better"),
    );
    return { total: sumBy(counted, ({ count }) => count), changes: changes.slice(0, limit) };
  },
});
