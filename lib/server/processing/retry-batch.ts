import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { storedProject } from "@/lib/server/store/projects";
import { queueJobs } from "./execute-job";

/** For documents that met a model that was down, or a spending limit that has since been raised. */
export const retryBatch = operation({
  input: batchInput,
  needs: "tune",
  async run(ids) {
    const { id, projectId } = await storedBatch(ids);
    await db().batch.update({ where: { id }, data: { spendLimit: (await storedProject(projectId)).batchSpendLimit } });
    const jobs = await db().job.updateManyAndReturn({
      where: { batchId: id, status: "failed", hash: { not: null } },
      data: { status: "queued", failure: null },
      select: { id: true, position: true },
    });
    await queueJobs(jobs);
  },
});
