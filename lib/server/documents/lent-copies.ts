// A run that starts by itself learns from copies of reviewed documents. Such a copy is lent: it is in neither set, and
// goes with its batch, until a config that learned from it is approved or a person keeps it.
import { chunk } from "es-toolkit";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { systemActor } from "@/lib/server/permissions";
import { FITTED_ON } from "@/lib/server/store/forgetting";
import { liveApproval } from "@/lib/server/store/live-config";
import { withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { refitCopy } from "@/lib/server/store/write-label";
import { deleteDocuments } from "./delete-documents";

/** The lent copies that a config learned from. */
export async function lentTo(configId: string) {
  const [fitted] = await db().evaluation.findMany({ ...FITTED_ON, where: { ...FITTED_ON.where, configId } });
  const where = { split: null, snapshots: { some: { snapshotId: fitted?.snapshotId ?? "" } } };
  return db().document.findMany({ where, select: { id: true, hash: true } });
}

/** Moves into the tuning set what the live config learned from, so that later runs know all that it knows. */
export async function adoptLentCopies(projectId: string): Promise<void> {
  const liveId = (await liveApproval(projectId))?.configId;
  const copies = liveId ? await lentTo(liveId) : [];
  if (copies.length === 0) return;
  await withProjectLocked(projectId, async (project, transaction) => {
    for (const { id, hash } of copies) {
      if (await transaction.document.count({ where: { projectId, hash, split: "test" } })) continue;
      const { count } = await transaction.document.updateMany({ where: { id, split: null }, data: { split: "eval" } });
      if (count > 0) await refitCopy(transaction, project, id);
    }
  });
  await requestDrafts(projectId);
}

/** Deletes the lent copies whose processed document has gone, with all that was learned from them. */
export async function deleteOrphanedCopies(scope: { projectId?: string } = {}): Promise<void> {
  const where: Prisma.DocumentWhereInput = { ...scope, split: null, jobs: { none: {} }, keptFrom: { none: {} } };
  for (const { projectId } of await db().document.groupBy({ by: "projectId", where })) {
    await adoptLentCopies(projectId);
    const orphans = await db().document.findMany({ where: { ...where, projectId }, select: { id: true } });
    for (const some of chunk(orphans, 1000))
      await deleteDocuments(systemActor, { projectId, documentIds: some.map(({ id }) => id) });
  }
}
