// Work on a snapshot holds its documents in memory. If one is deleted meanwhile, that work stores nothing more.

import { DocTuneError } from "@/lib/errors";
import { db, LONG_TRANSACTION } from "@/lib/server/db";
import type { Transaction } from "./projects";

/** A snapshot as it was loaded. */
export type Loaded = { snapshotId: string; deletedDocuments: number };

export const documentDeleted = () => new DocTuneError("unavailable", "A document was deleted during this work.");

/** Makes any deletion from the snapshot wait for this transaction, and so see what it wrote. Fails if one came first. */
export async function holdIntact(transaction: Transaction, { snapshotId, deletedDocuments }: Loaded): Promise<void> {
  const rows = await transaction.$queryRaw<unknown[]>`
    SELECT 1 FROM "Snapshot" WHERE id = ${snapshotId} AND "deletedDocuments" = ${deletedDocuments} FOR SHARE`;
  if (rows.length === 0) throw documentDeleted();
}

export function writeIfIntact<Result>(loaded: Loaded, write: (transaction: Transaction) => Promise<Result>) {
  return db().$transaction(async (transaction) => {
    await holdIntact(transaction, loaded);
    return write(transaction);
  }, LONG_TRANSACTION);
}

/** Begins `work` anew whenever it fails after a document was deleted from under it. */
export async function despiteDeletions<Result>(
  snapshotId: string,
  work: (loaded: Loaded) => Promise<Result>,
): Promise<Result> {
  const count = async () =>
    (await db().snapshot.findUnique({ where: { id: snapshotId }, select: { deletedDocuments: true } }))
      ?.deletedDocuments ?? 0;
  for (;;) {
    const deletedDocuments = await count();
    try {
      return await work({ snapshotId, deletedDocuments });
    } catch (error) {
      if ((await count()) <= deletedDocuments) throw error;
    }
  }
}
