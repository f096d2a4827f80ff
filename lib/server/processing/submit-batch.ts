import { randomUUID } from "node:crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { checkCount } from "@/lib/exchange/import-limits";
import { hashValue } from "@/lib/hash";
import { hasQuestions, shapeQuestions } from "@/lib/schema/questions";
import type { Schema } from "@/lib/schema/schema";
import { db, withLock } from "@/lib/server/db";
import { fileNameSchema } from "@/lib/server/imports/upload-file";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { pipelineOf } from "@/lib/server/store/configs";
import { announce } from "@/lib/server/store/deliveries";
import { requireLiveConfig } from "@/lib/server/store/live-config";
import { storedProject, type Transaction } from "@/lib/server/store/projects";
import { holdFiles } from "@/lib/server/store/unused-files";
import { isJsonObject, type JsonObject } from "@/lib/values/json";
import { queueJobs } from "./execute-job";
import { type ReceivedFile, receiveFiles, sentFilesSchema } from "./receive-files";

export const LONGEST_REFERENCE = 1000;
const LONGEST_METADATA = 2000;

const questionsSchema = z.string().max(4000).optional();

/** The sender's own, which come back with each result. */
const tagsSchema = z.object({
  reference: z.string().min(1).max(LONGEST_REFERENCE).optional(),
  metadata: z
    .custom<JsonObject>(isJsonObject)
    .refine((given) => JSON.stringify(given).length <= LONGEST_METADATA, "Metadata is at most 2,000 characters.")
    .optional(),
});

/** `text` has one question a line. */
function questionsFor(schema: Schema, text = ""): JsonObject | undefined {
  const questions = text.split("\n").flatMap((line) => line.trim() || []);
  if (hasQuestions(schema) && questions.length > 0) return shapeQuestions(schema, questions);
  if (hasQuestions(schema))
    throw new DocTuneError("invalid", "The live config answers questions, so send them with the documents.");
  if (questions.length > 0) throw new DocTuneError("invalid", "The live config does not answer questions.");
  return undefined;
}

async function senderOf({ key, userId }: Actor): Promise<string> {
  return key?.name ?? (await db().user.findUnique({ where: { id: userId ?? "" } }))?.name ?? "Command line";
}

/** A batch's row, under the live config and the project's present settings. */
export async function newBatch(projectId: string, sender: string, questions?: string) {
  const [config, project] = await Promise.all([requireLiveConfig(projectId), storedProject(projectId)]);
  return {
    projectId,
    configId: config.id,
    maxError: project.maxError,
    threshold: project.reviewThreshold,
    spendLimit: project.batchSpendLimit,
    sender,
    questions: questionsFor(pipelineOf(config).schema, questions),
  };
}

/** `behind` moves them so many places back in the queue. */
export async function addJobs(
  transaction: Transaction,
  batch: z.infer<typeof batchInput>,
  files: ReceivedFile[],
  { behind = 0, ...tags }: z.infer<typeof tagsSchema> & { behind?: number } = {},
) {
  const before = await transaction.job.count({ where: batch });
  checkCount(before + files.length);
  await holdFiles(
    transaction,
    files.flatMap(({ hash }) => hash ?? []),
  );
  const jobs = await transaction.job.createManyAndReturn({
    data: files.map((file, index) => ({
      ...batch,
      ...file,
      ...tags,
      position: behind + before + index + 1,
      status: file.hash ? "queued" : "failed",
    })),
    select: { id: true, position: true, hash: true },
  });
  await announce(
    transaction,
    jobs.flatMap(({ id, hash }) => (hash ? [] : id)),
  );
  return jobs;
}

/** A whole batch in one request: all of it is recorded or none. An idempotency key makes it safe to send again. */
export const submitBatch = operation({
  input: tagsSchema.extend({
    projectId: z.string(),
    questions: questionsSchema,
    files: sentFilesSchema,
    idempotencyKey: z.string().min(1).max(255).optional(),
    single: z.boolean().default(false),
  }),
  needs: "label",
  async run({ projectId, files, idempotencyKey, single, questions, ...tags }, actor) {
    const data = await newBatch(projectId, await senderOf(actor), questions);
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
        return { batchId, jobs: await addJobs(transaction, { projectId, batchId }, received, tags) };
      }),
    );
    await queueJobs(jobs);
    return { batchId };
  },
});

/** The browser sends a batch a file at a time, so that work begins with the first. */
export const startBatch = operation({
  input: z.object({ projectId: z.string(), questions: questionsSchema }),
  needs: "label",
  run: async ({ projectId, questions }, actor) =>
    db().batch.create({ data: await newBatch(projectId, await senderOf(actor), questions), select: { id: true } }),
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
