import { isEqual } from "es-toolkit";
import { READER_VERSION } from "@/lib/documents/read-cache";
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

/**
 * Freezes the project's ground truth. When nothing has changed since the newest snapshot, that one is returned.
 * Only labels that were edited since then are read; Postgres copies the rest.
 */
export function takeSnapshot(projectId: string): Promise<{ id: string; number: number }> {
  return withProjectLocked(projectId, async (project, transaction) => {
    const last = await transaction.snapshot.findFirst({ where: { projectId }, orderBy: { number: "desc" } });
    const isSameSchema = isEqual(last?.schema, project.schema);
    const changed = await mayHaveChanged(transaction, { snapshotId: last?.id ?? "" }, { projectId }, isSameSchema);
    const mayStand =
      last && isSameSchema && last.deletedDocuments === 0 && !(await wasReadDifferently(transaction, last.id));
    if (mayStand && changed.length === 0) return { id: last.id, number: last.number };

    const { id, number } = await transaction.snapshot.create({
      data: { projectId, schema: project.schema, number: (last?.number ?? 0) + 1 },
    });
    for await (const some of currentTruth(transaction, project, changed)) {
      await transaction.$executeRaw`
        INSERT INTO "SnapshotDocument" ("snapshotId", "documentId", split, segment, revision, truth, "values", "acceptedDrafts")
        SELECT ${id}, "documentId", split, segment, revision, truth::jsonb, "values", "acceptedDrafts"
        FROM json_to_recordset(${JSON.stringify(some)}::json)
          AS r("documentId" text, split "Split", segment text, revision int, truth text, "values" int, "acceptedDrafts" int)`;
    }
    if (mayStand && (await agreeOn(transaction, changed, [last.id, id]))) {
      await transaction.snapshot.delete({ where: { id } });
      return { id: last.id, number: last.number };
    }

    await transaction.$executeRaw`
      INSERT INTO "SnapshotDocument" ("snapshotId", "documentId", split, segment, revision, truth, "values", "acceptedDrafts")
      SELECT ${id}, "documentId", split, segment, revision, truth, "values", "acceptedDrafts" FROM "SnapshotDocument"
      WHERE "snapshotId" = ${last?.id ?? ""} AND "documentId" NOT IN (SELECT unnest(${changed}::text[]))`;
    const sizeOf = (split: "eval" | "test") => transaction.snapshotDocument.count({ where: { snapshotId: id, split } });
    await transaction.snapshot.update({
      where: { id },
      data: { evalSize: await sizeOf("eval"), testSize: await sizeOf("test") },
    });
    return { id, number };
  });
}
