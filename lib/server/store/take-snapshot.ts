import { isEqual } from "es-toolkit";
import { READER_VERSION } from "@/lib/documents/read-cache";
import type { Schema } from "@/lib/schema/schema";
import { currentTruth, mayHaveChanged } from "./changed-truth";
import { type Transaction, withProjectLocked } from "./projects";

/** Whether two snapshots hold the same of these documents. */
async function agreeOn(transaction: Transaction, ids: string[], snapshotIds: string[]): Promise<boolean> {
  const lone = await transaction.$queryRaw<unknown[]>`
    SELECT 1 AS lone FROM (
      SELECT "documentId", split, segment, truth, "values", "acceptedDrafts" FROM "SnapshotDocument"
      WHERE "snapshotId" = ANY(${snapshotIds}) AND "documentId" IN (SELECT unnest(${ids}::text[]))
    ) AS both_sides
    GROUP BY "documentId", split, segment, truth, "values", "acceptedDrafts" HAVING count(*) = 1 LIMIT 1`;
  return lone.length === 0;
}

/** Figures on one snapshot are compared with each other, so an upgrade that reads pages differently calls for a new one. */
async function wasReadDifferently(transaction: Transaction, snapshotId: string): Promise<boolean> {
  return (await transaction.evaluation.count({ where: { snapshotId, readerVersion: { lt: READER_VERSION } } })) > 0;
}

async function nextNumber(transaction: Transaction, projectId: string): Promise<number> {
  return (
    ((await transaction.snapshot.aggregate({ where: { projectId }, _max: { number: true } }))._max.number ?? 0) + 1
  );
}

/** Adds these documents as they are now. One that is in neither set is tuned on. */
async function freeze(transaction: Transaction, id: string, schema: Schema, documentIds: string[]): Promise<void> {
  for await (const some of currentTruth(transaction, { schema }, documentIds)) {
    await transaction.$executeRaw`
      INSERT INTO "SnapshotDocument" ("snapshotId", "documentId", split, segment, revision, truth, "values", "acceptedDrafts")
      SELECT ${id}, "documentId", coalesce(split, 'eval'), segment, revision, truth::jsonb, "values", "acceptedDrafts"
      FROM json_to_recordset(${JSON.stringify(some)}::json)
        AS r("documentId" text, split "Split", segment text, revision int, truth text, "values" int, "acceptedDrafts" int)`;
  }
}

/** Completes a snapshot with an earlier one's documents, apart from some. */
async function fillFrom(transaction: Transaction, id: string, earlierId: string, apartFrom: string[]) {
  await transaction.$executeRaw`
    INSERT INTO "SnapshotDocument" ("snapshotId", "documentId", split, segment, revision, truth, "values", "acceptedDrafts")
    SELECT ${id}, "documentId", split, segment, revision, truth, "values", "acceptedDrafts" FROM "SnapshotDocument"
    WHERE "snapshotId" = ${earlierId} AND "documentId" NOT IN (SELECT unnest(${apartFrom}::text[]))`;
  const sizeOf = (split: "eval" | "test") => transaction.snapshotDocument.count({ where: { snapshotId: id, split } });
  return transaction.snapshot.update({
    where: { id },
    data: { evalSize: await sizeOf("eval"), testSize: await sizeOf("test") },
    select: { evalSize: true },
  });
}

/** A new snapshot of all that one holds, and of lent copies to tune on. The project has to be locked. */
export async function extendSnapshot(transaction: Transaction, baseId: string, lentIds: string[]) {
  const base = await transaction.snapshot.findUniqueOrThrow({ where: { id: baseId } });
  const { projectId } = base;
  const schema = base.schema as Schema;
  const { id } = await transaction.snapshot.create({
    data: { projectId, schema, number: await nextNumber(transaction, projectId) },
  });
  await freeze(transaction, id, schema, lentIds);
  return { id, added: (await fillFrom(transaction, id, baseId, lentIds)).evalSize - base.evalSize };
}

/**
 * Freezes the project's ground truth. When nothing has changed since the newest snapshot, that one is returned.
 * Only labels that were edited since then are read; Postgres copies the rest.
 */
export function takeSnapshot(projectId: string): Promise<{ id: string; number: number }> {
  return withProjectLocked(projectId, async (project, transaction) => {
    const last = await transaction.snapshot.findFirst({
      where: { projectId, challenge: null },
      orderBy: { number: "desc" },
    });
    const isSameSchema = isEqual(last?.schema, project.schema);
    const changed = await mayHaveChanged(transaction, { snapshotId: last?.id ?? "" }, { projectId }, isSameSchema);
    const mayStand =
      last && isSameSchema && last.deletedDocuments === 0 && !(await wasReadDifferently(transaction, last.id));
    if (mayStand && changed.length === 0) return { id: last.id, number: last.number };

    const { id, number } = await transaction.snapshot.create({
      data: { projectId, schema: project.schema, number: await nextNumber(transaction, projectId) },
    });
    await freeze(transaction, id, project.schema, changed);
    if (mayStand && (await agreeOn(transaction, changed, [last.id, id]))) {
      await transaction.snapshot.delete({ where: { id } });
      return { id: last.id, number: last.number };
    }

    await fillFrom(transaction, id, last?.id ?? "", changed);
    return { id, number };
  });
}
