import { chunk } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { messageOf } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import type { Label } from "@/lib/labels/label";
import { confirmedValues } from "@/lib/labels/plain-values";
import { THREADS } from "@/lib/machine";
import type { Labelled } from "@/lib/pipeline/environment";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { findLayouts, fingerprintSome } from "@/lib/server/documents/find-layouts";
import type { Payload, Processor } from "@/lib/server/queues";
import { localFile } from "@/lib/server/storage";
import { hasFields, type StoredProject, storedProject } from "@/lib/server/store/projects";
import { type Drafter, trainDrafter } from "./drafter";
import { queueOf } from "./get-queue";

/** Any other document is drafted when someone opens it. */
const MOST_DRAFTED_AHEAD = 100;
/** Beyond this a drafter gains little and keeps people waiting. */
const MOST_LEARNED_FROM = 100;

const drafters = new LRUCache<string, Promise<Drafter>>({ max: 4 });

/** All that a drafter may learn from: the confirmed values of eval documents, those that are complete first. */
export async function trainingDocumentsOf({ id: projectId, schema }: StoredProject): Promise<Labelled[]> {
  const labelled = await db().document.findMany({
    where: { projectId, split: "eval", progress: { not: "unlabelled" } },
    select: { hash: true, label: true },
    orderBy: [{ progress: "desc" }, { createdAt: "desc" }, { hash: "asc" }],
    take: MOST_LEARNED_FROM,
  });
  const documents = await Promise.all(
    labelled.map(async ({ hash, label }) => ({
      file: await localFile(hash),
      truth: confirmedValues(schema, label as Label),
    })),
  );
  return documents.filter(({ truth }) => Object.keys(truth).length > 0);
}

async function drafterFor(project: StoredProject): Promise<Drafter> {
  const { schema } = project;
  const documents = await trainingDocumentsOf(project);
  const key = hashValue([schema, documents]);
  const drafter = drafters.get(key) ?? trainDrafter(schema, documents, { compute: compute() });
  drafters.set(key, drafter);
  drafter.catch(() => drafters.delete(key));
  return drafter;
}

async function draftOne({ id: projectId, truthVersion }: StoredProject, drafter: Drafter, id: string): Promise<void> {
  const where = { id, projectId, draftVersion: { lt: truthVersion } };
  const document = await db().document.findFirst({ where, select: { hash: true } });
  if (!document) return;
  const { draft, confidence } = await drafter(await localFile(document.hash));
  await db().document.updateMany({ where, data: { draft, confidence, draftVersion: truthVersion } });
}

/** Drafts the head of the queue and then finishes reading the project. It gives way as soon as a newer version exists. */
async function executeDrafting({ projectId, version, documentId }: Payload<"draft">): Promise<void> {
  const where = { id: projectId, truthVersion: version };
  const isNewest = async () => (await db().project.count({ where })) > 0;
  if (!(await isNewest())) return;
  const project = await storedProject(projectId);
  if (documentId) return draftOne(project, await drafterFor(project), documentId);

  await findLayouts(projectId);
  const { waiting } = await queueOf(projectId, "eval");
  if (hasFields(project.schema) && waiting.length > 0) {
    const drafter = await drafterFor(project);
    for (const some of chunk(waiting.slice(0, MOST_DRAFTED_AHEAD), THREADS)) {
      if (!(await isNewest())) return;
      await Promise.all(some.map(({ id }) => draftOne(project, drafter, id)));
    }
  }
  while (await fingerprintSome(projectId)) if (!(await isNewest())) return;
  await findLayouts(projectId);
  await db().project.updateMany({ where, data: { draftVersion: version, draftFailure: null } });
}

export const draftProcessor: Processor<"draft"> = {
  // A job lasts for as long as its project's scans are being read.
  concurrency: 8,
  process: executeDrafting,
  giveUp: ({ projectId, version }, error) =>
    db().project.updateMany({
      where: { id: projectId, truthVersion: version },
      data: { draftVersion: version, draftFailure: messageOf(error) },
    }),
  async unfinished() {
    const behind = await db().project.findMany({ where: { draftVersion: { lt: db().project.fields.truthVersion } } });
    return behind.map(({ id, truthVersion }) => ({ projectId: id, version: truthVersion }));
  },
};
