import { randomUUID } from "node:crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { checkCount } from "@/lib/exchange/import-limits";
import { hashValue } from "@/lib/hash";
import { db, withLock } from "@/lib/server/db";
import { fileNameSchema } from "@/lib/server/imports/upload-file";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { requireLiveConfig } from "@/lib/server/store/live-config";
import { storedProject, type Transaction } from "@/lib/server/store/projects";
import { holdFiles } from "@/lib/server/store/unused-files";
import { queueJobs } from "./execute-job";
import { type ReceivedFile, receiveFiles, sentFilesSchema } from "./receive-files";

async function newBatch(projectId: string, actor: Actor) {
  const [config, project, user] = await Promise.all([
    requireLiveConfig(projectId),
    storedProject(projectId),
    db().user.findUnique({ where: { id: actor.userId ?? "" } }),
  ]);
  const sender = actor.key?.name ?? user?.name ?? "Command line";
  return {
    projectId,
    configId: config.id,
    maxError: project.maxError,
    threshold: project.reviewThreshold,
    spendLimit: project.batchSpendLimit,
    sender,
  };
}

async function addJobs(transaction: Transaction, batch: z.infer<typeof batchInput>, files: ReceivedFile[]) {
  const before = await transaction.job.count({ where: batch });
  checkCount(before + files.length);
  await holdFiles(
    transaction,
    files.flatMap(({ hash }) => hash ?? []),
  );
  return transaction.job.createManyAndReturn({
    data: files.map((file, index) => ({
      ...batch,
      ...file,
      position: before + index + 1,
      status: file.hash ? "queued" : "failed",
    })),
    select: { id: true, position: true },
  });
}

/** A whole batch in one request: all of it is recorded or none. An idempotency key makes it safe to send again. */
export const submitBatch = operation({
  input: z.object({
    projectId: z.string(),
    files: sentFilesSchema,
    idempotencyKey: z.string().min(1).max(255).optional(),
    single: z.boolean().default(false),
  }),
  needs: "label",
  async run({ projectId, files, idempotencyKey, single }, actor) {
    const data = await newBatch(projectId, actor);
    const { batchId, jobs } = await receiveFiles(files, (received) =>
      withLock(`request ${projectId} ${idempotencyKey ?? randomUUID()}`, async (transaction) => {
        if (single && received.length > 1) throw new DocTuneError("invalid", "Send several documents as a batch.");
        const requestHash = hashValue(received);
        const earlier = idempotencyKey && (await transaction.batch.findFirst({ where: { projectId, idempotencyKey } }));
        if (earlier) {
          if (earlier.requestHash === requestHash) return { batchId: earlier.id, jobs: [] };
          throw new DocTuneError("conflict", "This idempotency key was already used for other files.");
        }
        const { id: batchId } = await transaction.batch.create({ data: { ...data, idempotencyKey, requestHash } });
        return { batchId, jobs: await addJobs(transaction, { projectId, batchId }, received) };
      }),
    );
    await queueJobs(jobs);
    return { batchId };
  },
});

/** The browser sends a batch a file at a time, so that work begins with the first. */
export const startBatch = operation({
  input: z.object({ projectId: z.string() }),
  needs: "label",
  run: async ({ projectId }, actor) =>
    db().batch.create({ data: await newBatch(projectId, actor), select: { id: true } }),
});

export const addToBatch = operation({
  input: batchInput.extend({ files: sentFilesSchema }),
  needs: "label",
  async run({ files, ...batch }) {
    await storedBatch(batch);
    await queueJobs(
      await receiveFiles(files, (received) => withLock(`batch ${batch.batchId}`, (tx) => addJobs(tx, batch, received))),
    );
  },
});

/** Files that never arrived are part of the batch too, so that its results name every file that was dropped. */
export const reportUnsent = operation({
  input: batchInput.extend({ files: z.array(z.object({ name: fileNameSchema, message: z.string().max(500) })) }),
  needs: "label",
  async run({ files, ...batch }) {
    await storedBatch(batch);
    await withLock(`batch ${batch.batchId}`, (transaction) =>
      addJobs(
        transaction,
        batch,
        files.map(({ name, message }) => ({ name, failure: message })),
      ),
    );
  },
});
