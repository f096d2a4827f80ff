import { withLock } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { letGoOfFiles, removeUnusedFiles } from "@/lib/server/store/unused-files";

/** Its results, reviews, files and caches go, and its waiting work is dropped. `kept` counts the copies that stay. */
export const deleteBatch = operation({
  input: batchInput,
  needs: "tune",
  async run(where) {
    await storedBatch(where);
    const { files, kept } = await withLock(`batch ${where.batchId}`, async (transaction) => {
      await transaction.document.deleteMany({ where: { split: null, jobs: { some: where } } });
      const jobs = await transaction.job.findMany({ where, select: { hash: true, keptId: true } });
      const files = jobs.flatMap(({ hash }) => hash ?? []);
      await transaction.batch.deleteMany({ where: { id: where.batchId } });
      await letGoOfFiles(transaction, files);
      return { files, kept: jobs.filter(({ keptId }) => keptId).length };
    });
    await removeUnusedFiles(files);
    return { kept };
  },
});
