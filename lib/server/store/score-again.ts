import { chunk, sumBy } from "es-toolkit";
import type { ScoredDocument } from "@/lib/scoring/score";
import { computeFor } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import type { StoredEvaluation } from "./evaluations";

const AT_A_TIME = 200;

type Row = { id: string; name: string; segment: string | null; truth: string; values: string | null };

/** `id` is the document's. `truth` and `values` are JSON text. */
export type ScoredPrediction = ScoredDocument & Row;

/** Every cell of these documents, in their order, scored again from the stored predictions. */
export async function scoreAgain(
  { id: evaluationId, snapshotId, schema }: StoredEvaluation,
  documents: { documentId: string }[],
): Promise<ScoredPrediction[]> {
  const scored: ScoredPrediction[] = [];
  for (const some of chunk(documents, AT_A_TIME)) {
    const records = await db().$queryRaw<Row[]>`
      SELECT d.id, d.name, s.segment, s.truth::text, CASE WHEN p.failure IS NULL THEN p."values"::text END AS "values"
      FROM unnest(${some.map(({ documentId }) => documentId)}::text[]) WITH ORDINALITY AS asked(id, position)
      JOIN "Document" d ON d.id = asked.id
      JOIN "Prediction" p ON p."documentId" = d.id AND p."evaluationId" = ${evaluationId}
      JOIN "SnapshotDocument" s ON s."documentId" = d.id AND s."snapshotId" = ${snapshotId}
      ORDER BY asked.position`;
    const scores = await computeFor(sumBy(records, ({ truth }) => truth.length)).scoreRecords({ schema, records });
    scored.push(...records.map((record, index) => ({ ...record, ...scores[index] })));
  }
  return scored;
}
