import { Prisma } from "@/lib/server/generated/client";
import type { Transaction } from "./projects";

/** A reviewer's work is saved as it is typed, so its event waits this long for the next correction. */
const REVIEW_SETTLES = "10 seconds";

/**
 * A statement that makes `change`, an UPDATE or a SELECT that returns rows of "Job", and with it queues an event to
 * every destination for each of those documents that has reached an outcome.
 */
export const announcing = (change: Prisma.Sql): Prisma.Sql => Prisma.sql`
  WITH changed AS (${change})
  INSERT INTO "Delivery" (id, "connectionId", "jobId", outcome, "dueAt")
  SELECT gen_random_uuid()::text, c.id, j.id,
    CASE WHEN j.status = 'failed' THEN 'failed' WHEN j.review = 'none' THEN 'automated' ELSE j.review::text END,
    now() + CASE WHEN j.review = 'reviewed' THEN ${REVIEW_SETTLES}::text::interval ELSE '0' END
  FROM changed j JOIN "Connection" c ON c."projectId" = j."projectId" AND c."isDestination"
  WHERE j.status <> 'queued' AND j.review <> 'waiting'`;

/** Tells the destinations how these documents now stand. Call it in the transaction that changed them. */
export async function announce(transaction: Transaction, jobIds: string[]): Promise<void> {
  if (jobIds.length === 0) return;
  await transaction.delivery.deleteMany({ where: { jobId: { in: jobIds }, outcome: "reviewed", attempts: 0 } });
  await transaction.$executeRaw(
    announcing(Prisma.sql`SELECT id, "projectId", status, review FROM "Job" WHERE id = ANY(${jobIds})`),
  );
}
