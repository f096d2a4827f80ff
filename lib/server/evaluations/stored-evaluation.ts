import { setImmediate } from "node:timers/promises";
import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Schema } from "@/lib/schema/schema";
import type { ScoredDocument } from "@/lib/scoring/score";
import { scoreDocument } from "@/lib/scoring/score-document";
import { db } from "@/lib/server/db";
import type { JsonObject } from "@/lib/values/json";
import type { StoredSummary } from "./figure";
import { withContentIds } from "./yardstick";

export const evaluationInput = z.object({ projectId: z.string(), evaluationId: z.string() });

export async function storedEvaluation({ projectId, evaluationId }: z.infer<typeof evaluationInput>) {
  const row = await db().evaluation.findFirst({
    where: { id: evaluationId, config: { projectId } },
    include: { snapshot: true },
  });
  if (!row) throw new DocTuneError("not-found", "This evaluation does not exist.");
  return { ...row, summary: row.summary as StoredSummary, schema: row.snapshot.schema as Schema };
}
export type StoredEvaluation = Awaited<ReturnType<typeof storedEvaluation>>;

export type ScoredPrediction = ScoredDocument & {
  documentId: string;
  name: string;
  pages: number;
  truth: JsonObject;
  values: JsonObject;
  failure: string | null;
};

async function scoreAgain({ id: evaluationId, snapshotId, schema }: StoredEvaluation): Promise<ScoredPrediction[]> {
  const rows = await db().$queryRaw<(Omit<ScoredPrediction, "id" | "cells" | "rows"> & { hash: string })[]>`
    SELECT p."documentId", p."values", p.failure, d.name, d.hash, d.pages, s.segment, s.truth
    FROM "Prediction" p
    JOIN "Document" d ON d.id = p."documentId"
    JOIN "SnapshotDocument" s ON s."documentId" = d.id AND s."snapshotId" = ${snapshotId}
    WHERE p."evaluationId" = ${evaluationId}`;
  const scored: ScoredPrediction[] = [];
  for (const row of withContentIds(rows)) {
    scored.push({
      ...row,
      ...scoreDocument({ schema, truth: row.truth, values: row.failure === null ? row.values : null }),
    });
    await setImmediate(); // Other requests are served between documents.
  }
  return scored;
}

const recent = new LRUCache<string, ScoredPrediction[], StoredEvaluation>({
  maxSize: 500_000,
  sizeCalculation: (documents) => 1 + sumBy(documents, ({ cells }) => cells.length),
  fetchMethod: (_key, _stale, { context }) => scoreAgain(context),
  ignoreFetchAbort: true,
});

/** Every cell behind an evaluation's figures, scored again from its predictions. */
export const scoredPredictions = (evaluation: StoredEvaluation): Promise<ScoredPrediction[]> =>
  recent.forceFetch(`${evaluation.id} ${evaluation.snapshot.deletedDocuments}`, { context: evaluation });
