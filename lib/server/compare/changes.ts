import { sortBy } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { compareScores } from "@/lib/scoring/compare-scores";
import type { Cell, CellChange } from "@/lib/scoring/score";
import { type StoredEvaluation, scoredPredictions, storedEvaluation } from "@/lib/server/evaluations/stored-evaluation";
import { operation } from "@/lib/server/operation";

/** How one evaluation stands against another, with every value that one has right and the other has not. */
export async function compareEvaluations(before: StoredEvaluation, after: StoredEvaluation) {
  if (before.snapshotId !== after.snapshotId || (before.measure === "test") !== (after.measure === "test")) {
    throw new DocTuneError(
      "conflict",
      "These were measured on different documents or labels, so they cannot be compared.",
    );
  }
  const [first, second] = await Promise.all([scoredPredictions(before), scoredPredictions(after)]);
  const documents = new Map(first.map((document) => [document.id, document]));
  const { better, worse, ...comparison } = compareScores(first, second);

  const describe = (change: CellChange) => {
    const [document, cell] = [documents.get(change.document), change.before ?? change.after];
    if (!document || !cell) return [];
    const rightlyAbsent: Cell = { ...cell, actual: null, actualAt: null, outcome: "right" };
    const { documentId, name, segment } = document;
    return {
      documentId,
      name,
      segment,
      field: cell.field,
      before: change.before ?? rightlyAbsent,
      after: change.after ?? rightlyAbsent,
    };
  };
  return { ...comparison, better: better.flatMap(describe), worse: worse.flatMap(describe) };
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
    const changes = (await compareEvaluations(before, after))[direction].filter(
      (change) =>
        (field === undefined || change.field === field) && (segment === undefined || change.segment === segment),
    );
    return { total: changes.length, changes: sortBy(changes, ["name"]).slice(0, limit) };
  },
});
