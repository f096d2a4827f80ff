import { groupBy } from "es-toolkit";
import { recordEvent } from "@/lib/server/audit-trail";
import { db, withLock } from "@/lib/server/db";
import { deleteJobs } from "@/lib/server/store/delete-jobs";
import { removeUnusedFiles } from "@/lib/server/store/unused-files";
import { daysAgo, expiredJobs } from "./expired";

/** Of each project, so that no transaction is long and a worker that is told to stop does not wait. */
const DOCUMENTS_A_SWEEP = 2000;

async function deleteExpiredIn(project: { id: string; name: string }, days: number): Promise<void> {
  const expired = expiredJobs(project.id, days);
  const due = await db().job.findMany({ where: expired, select: { id: true, batchId: true }, take: DOCUMENTS_A_SWEEP });
  // A source makes a batch of each file, so there may be as many batches as documents.
  const loose: string[] = [];
  for (const [batchId, some] of Object.entries(groupBy(due, ({ batchId }) => batchId))) {
    const { jobs, files } = await withLock(`batch ${batchId}`, async (transaction) => {
      // Asked again, since another worker, a retry or a reviewer may have come first.
      const where = { ...expired, id: { in: some.map(({ id }) => id) } };
      const deleted = await deleteJobs(transaction, where);
      await transaction.batch.deleteMany({ where: { id: batchId, jobs: { none: {} } } });
      return deleted;
    });
    if (jobs.length === 0) continue;
    await recordEvent({
      kind: "deletion",
      action: "Deleted processed documents",
      actor: { name: "The retention period" },
      project,
      input: { batchId, jobIds: jobs.map(({ id }) => id) },
    });
    loose.push(...files);
  }
  await removeUnusedFiles(loose);
}

/** Deletes the processed documents, and the entries of the audit log, whose time is up. */
export async function deleteExpired(): Promise<void> {
  const projects = await db().project.findMany({
    where: { retentionDays: { not: null } },
    select: { id: true, name: true, retentionDays: true },
  });
  for (const { retentionDays, ...project } of projects)
    if (retentionDays) await deleteExpiredIn(project, retentionDays);
  const auditDays = Number(process.env.DOCTUNE_AUDIT_DAYS);
  if (auditDays >= 1) await db().auditEvent.deleteMany({ where: { at: { lt: daysAgo(auditDays) } } });
}
