import { withLock } from "@/lib/server/db";
import { letGoOfFiles, removeUnusedFiles } from "@/lib/server/documents/remove-unused-files";
import { operation } from "@/lib/server/operation";
import { batchInput, storedBatch } from "./stored-batch";

/** Its results, files and caches go, and its waiting work is dropped. Reviewed documents stay as labelled documents. */
export const deleteBatch = operation({
  input: batchInput,
  needs: "tune",
  async run(where) {
    await storedBatch(where);
    const files = await withLock(`batch ${where.batchId}`, async (transaction) => {
      const hashes = (await transaction.job.findMany({ where, select: { hash: true } })).flatMap(
        ({ hash }) => hash ?? [],
      );
      await transaction.batch.deleteMany({ where: { id: where.batchId } });
      await letGoOfFiles(transaction, hashes);
      return hashes;
    });
    await removeUnusedFiles(files);
  },
});
