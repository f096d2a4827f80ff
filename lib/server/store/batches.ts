import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Transaction } from "./projects";

export const batchInput = z.object({ projectId: z.string(), batchId: z.string() });
export const jobInput = z.object({ projectId: z.string(), jobId: z.string() });

export async function storedBatch({ projectId, batchId }: z.infer<typeof batchInput>) {
  const batch = await db().batch.findUnique({ where: { id: batchId, projectId }, include: { config: true } });
  if (!batch) throw new DocTuneError("not-found", "This batch does not exist.");
  return batch;
}

export async function storedJob({ projectId, jobId }: z.infer<typeof jobInput>, client: Transaction = db()) {
  const job = await client.job.findUnique({
    where: { id: jobId, projectId },
    include: { batch: { include: { config: true } } },
  });
  if (!job) throw new DocTuneError("not-found", "This document does not exist.");
  return job;
}
