import { chunk, difference } from "es-toolkit";
import type { Label } from "@/lib/labels/label";
import { db, LONG_TRANSACTION } from "@/lib/server/db";
import { decideOn, settleResults } from "@/lib/server/store/settle-result";

const DOCUMENTS_AT_ONCE = 200;

/** Returns the ids of those that it settled. Waiting for a locked one while it holds others could end in a deadlock. */
const settleUnlocked = (projectId: string, ids: string[]): Promise<string[]> =>
  db().$transaction(async (transaction) => {
    const locked = await transaction.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Job" WHERE id = ANY(${ids}) FOR NO KEY UPDATE SKIP LOCKED`;
    const jobs = await transaction.job.findMany({
      where: { id: { in: locked.map(({ id }) => id) } },
      include: { batch: { include: { config: true } }, document: { select: { label: true } } },
    });
    await settleResults(
      transaction,
      projectId,
      jobs.map(({ document, ...job }) => ({ job, label: (document?.label ?? {}) as Label })),
    );
    return jobs.map(({ id }) => id);
  }, LONG_TRANSACTION);

/** Gives each document that waits for a match in this look-up another try, after its table has changed or gone. */
export async function matchWaitingAgain(projectId: string, name: string): Promise<void> {
  const waiting = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Job"
    WHERE "projectId" = ${projectId} AND review = 'waiting' AND matches -> ${name}::text ->> 'status' IN ('none', 'several')`;
  const waitingIds = waiting.map(({ id }) => id);
  for (const ids of chunk(waitingIds, DOCUMENTS_AT_ONCE)) {
    for (const jobId of difference(ids, await settleUnlocked(projectId, ids))) {
      await decideOn({ projectId, jobId }, () => ({})).catch((error) =>
        error.code === "not-found" ? undefined : Promise.reject(error),
      );
    }
  }
}
