import { chunk } from "es-toolkit";
import { hashValue } from "@/lib/hash";
import type { Label } from "@/lib/labels/label";
import { confirmedValues } from "@/lib/labels/plain-values";
import { countConfirmed } from "@/lib/labels/progress";
import { type StoredProject, type Transaction, withProjectLocked } from "@/lib/server/projects/stored-project";

/** What a snapshot taken now would hold: every document that has a confirmed value. */
export async function currentTruth({ id: projectId, schema }: StoredProject, client: Transaction) {
  const documents = await client.document.findMany({
    where: { projectId, progress: { not: "unlabelled" } },
    select: { id: true, split: true, segment: true, label: true },
    orderBy: { id: "asc" },
  });
  return documents
    .map(({ id, split, segment, label }) => ({
      documentId: id,
      split,
      segment,
      truth: confirmedValues(schema, label as Label),
      ...countConfirmed(schema, label as Label),
    }))
    .filter(({ truth }) => Object.keys(truth).length > 0);
}

/** Freezes the project's ground truth. When nothing has changed since the newest snapshot, that one is returned. */
export function takeSnapshot(projectId: string): Promise<{ id: string; number: number }> {
  return withProjectLocked(projectId, async (project, transaction) => {
    const documents = await currentTruth(project, transaction);
    const hash = hashValue([project.schema, documents]);
    const newest = await transaction.snapshot.findFirst({ where: { projectId }, orderBy: { number: "desc" } });
    if (newest?.hash === hash) return { id: newest.id, number: newest.number };

    const snapshot = await transaction.snapshot.create({
      data: { projectId, hash, schema: project.schema, number: (newest?.number ?? 0) + 1 },
      select: { id: true, number: true },
    });
    for (const some of chunk(documents, 1000)) {
      await transaction.snapshotDocument.createMany({
        data: some.map((each) => ({ ...each, snapshotId: snapshot.id })),
      });
    }
    return snapshot;
  });
}
