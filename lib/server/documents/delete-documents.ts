import { requestDrafts } from "@/lib/server/labels/request-drafts";
import { operation } from "@/lib/server/operation";
import { withProjectLocked } from "@/lib/server/projects/stored-project";
import { documentsInput } from "./find-document";
import { removeUnusedFiles } from "./remove-unused-files";

/** Their labels, predictions, files and caches go with them. Each snapshot that held one counts the loss. */
export const deleteDocuments = operation({
  input: documentsInput,
  needs: "tune",
  async run({ projectId, documentIds }) {
    const where = { projectId, id: { in: documentIds } };
    const deleted = await withProjectLocked(projectId, async (_, transaction) => {
      const documents = await transaction.document.findMany({ where, select: { hash: true } });
      const losses = await transaction.snapshotDocument.groupBy({
        by: ["snapshotId"],
        where: { document: where },
        _count: true,
      });
      for (const { snapshotId, _count } of losses) {
        await transaction.snapshot.update({
          where: { id: snapshotId },
          data: { deletedDocuments: { increment: _count } },
        });
      }
      await transaction.document.deleteMany({ where });
      return documents;
    });
    await removeUnusedFiles(deleted.map(({ hash }) => hash));
    await requestDrafts(projectId);
    return { deleted: deleted.length };
  },
});
