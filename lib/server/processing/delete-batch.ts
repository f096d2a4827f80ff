import { db } from "@/lib/server/db";
import { removeUnusedFiles } from "@/lib/server/documents/remove-unused-files";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "./stored-batch";

/** Its results, files and caches go, and its waiting work is dropped. Reviewed documents stay as labelled documents. */
export const deleteBatch = operation({
  input: batchInput,
  needs: "tune",
  async run(where) {
    await storedBatch(where);
    const jobs = await db().job.findMany({ where, select: { hash: true } });
    await db().batch.deleteMany({ where: { id: where.batchId } });
    await removeUnusedFiles(jobs.flatMap(({ hash }) => hash ?? []));
  },
});
