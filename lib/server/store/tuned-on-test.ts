import { db } from "@/lib/server/db";

/** How many files in a snapshot's test set were in the tuning set of any of the others, even if deleted since. */
export async function countTunedOn(testSnapshotId: string, others: string[]): Promise<number> {
  const [{ seen }] = await db().$queryRaw<{ seen: number }[]>`
    WITH member AS NOT MATERIALIZED (
      SELECT s."snapshotId", s.split, d.hash FROM "SnapshotDocument" s JOIN "Document" d ON d.id = s."documentId"
    ), tuned AS (
      SELECT hash FROM member WHERE split = 'eval' AND "snapshotId" = ANY(${others})
      UNION SELECT unnest("deletedTuning") FROM "Snapshot" WHERE id = ANY(${others})
    )
    SELECT count(DISTINCT hash)::int AS seen FROM member JOIN tuned USING (hash)
    WHERE split = 'test' AND "snapshotId" = ${testSnapshotId}`;
  return seen;
}
