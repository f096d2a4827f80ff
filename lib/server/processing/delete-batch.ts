import { withLock } from "@/lib/server/db";
import { deleteOrphanedCopies } from "@/lib/server/documents/lent-copies";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "@/lib/server/store/batches";
import { deleteJobs } from "@/lib/server/store/delete-jobs";
import { removeUnusedFiles } from "@/lib/server/store/unused-files";

/** Its results, reviews, files and caches go, and its waiting work is dropped. `kept` counts the copies that stay. */
export const deleteBatch = operation({
  input: batchInput,
  needs: "tune",
  audit: { kind: "deletion", action: "Deleted a batch" },
  async run(where) {
    await storedBatch(where);
    const { files, kept } = await withLock(`batch ${where.batchId}`, async (transaction) => {
      const { jobs, files } = await deleteJobs(transaction, where);
      await transaction.batch.deleteMany({ where: { id: where.batchId } });
      return { files, kept: jobs.filter(({ kept }) => kept?.split).length };
    });
    await deleteOrphanedCopies({ projectId: where.projectId });
    await removeUnusedFiles(files);
    return { kept };
  },
});
