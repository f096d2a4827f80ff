import { chunk } from "es-toolkit";
import { READER_VERSION } from "@/lib/documents/read-cache";
import type { Measurement } from "@/lib/optimizer/measure";
import type { Measure } from "@/lib/server/generated/client";
import type { Dataset } from "./datasets";
import type { StoredSummary } from "./figure";
import { fieldsOf, marksOf } from "./marks";
import type { Transaction } from "./projects";

/** Stores a measurement with its predictions. One that is stored already stays as it is. */
export async function saveEvaluation(
  transaction: Transaction,
  options: { configId: string; measure: Measure; dataset: Dataset; measurement: Measurement; createdAt?: Date },
): Promise<void> {
  const { configId, measure, dataset, measurement, createdAt } = options;
  const { snapshotId, documentIds } = dataset;
  const { documents: _, fields, segments, ...overall } = measurement.summary;
  const summary: StoredSummary = { ...overall, fields: Object.entries(fields), segments: Object.entries(segments) };
  const [evaluation] = await transaction.evaluation.createManyAndReturn({
    skipDuplicates: true,
    select: { id: true },
    data: {
      configId,
      snapshotId,
      measure,
      summary,
      createdAt,
      readerVersion: READER_VERSION,
      documents: measurement.results.length,
      accuracy: summary.accuracy,
      low: summary.interval[0],
      high: summary.interval[1],
      fields: summary.fields.map(([path, { accuracy }]) => [path, accuracy]),
      costPerPage: measurement.costPerPage,
      millisecondsPerPage: measurement.millisecondsPerPage,
    },
  });
  if (!evaluation) return;

  // Nothing is stored about a document that was deleted while it was being measured.
  const remaining = await transaction.snapshotDocument.findMany({
    where: { snapshotId },
    select: { documentId: true },
  });
  const stillThere = new Set(remaining.map(({ documentId }) => documentId));
  const scoring = { schema: dataset.schema, fields: fieldsOf({ summary }) };
  const rows = measurement.results.flatMap(({ id, cells, prediction }) => {
    const documentId = documentIds.get(id);
    if (!documentId || !stillThere.has(documentId)) return [];
    const { values, details, pages, cost, milliseconds, failure } = prediction;
    const marks = JSON.stringify(marksOf(scoring, cells, prediction));
    return { evaluationId: evaluation.id, documentId, values, details, pages, cost, milliseconds, failure, marks };
  });
  // As one JSON text, which takes a fraction of the CPU of Prisma's `createMany`.
  for (const some of chunk(rows, 500)) {
    await transaction.$executeRaw`
      INSERT INTO "Prediction" SELECT * FROM jsonb_populate_recordset(NULL::"Prediction", ${JSON.stringify(some)}::jsonb)`;
  }
}
