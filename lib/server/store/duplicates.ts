import { compact } from "es-toolkit";
import type { Transaction } from "./projects";

/**
 * Claims these keys for a processed document, and returns the id of another that holds one already. Of two documents
 * that are read in the same moment, Postgres lets one go first.
 */
export async function claimKeys(
  client: Transaction,
  { projectId, id }: { projectId: string; id: string },
  keys: (string | null)[],
): Promise<string | null> {
  if (compact(keys).length === 0) return null;
  const holders = await client.$queryRaw<{ jobId: string }[]>`
    INSERT INTO "DuplicateKey" AS held ("projectId", key, "jobId")
    SELECT j."projectId", key, j.id FROM "Job" j, unnest(${compact(keys)}::text[]) AS key
    WHERE j.id = ${id} AND j."projectId" = ${projectId} ORDER BY key
    ON CONFLICT ("projectId", key) DO UPDATE SET "jobId" = held."jobId" RETURNING "jobId"`;
  return holders.find(({ jobId }) => jobId !== id)?.jobId ?? null;
}
