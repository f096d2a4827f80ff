import { groupCopies, type Split } from "@/lib/labels/split";
import { operation } from "@/lib/server/operation";
import { documentsInput, splitSchema } from "@/lib/server/store/documents";
import { type Transaction, withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { placedDocuments } from "./split-candidates";

export async function setSplit(transaction: Transaction, ids: string[], split: Split): Promise<number> {
  return transaction.$executeRaw`
    UPDATE "Document" SET split = ${split}::"Split", layout = NULL WHERE id = ANY(${ids}) AND split <> ${split}::"Split"`;
}

/** Moves documents to the other side of the split, each with its copies. Snapshots keep the split that they froze. */
export const moveDocuments = operation({
  input: documentsInput.extend({ split: splitSchema }),
  needs: "tune",
  async run({ projectId, documentIds, split }) {
    const chosen = new Set(documentIds);
    const result = await withProjectLocked(projectId, async (project, transaction) => {
      const moving = groupCopies(await placedDocuments(project, transaction))
        .filter((copies) => copies.some(({ id }) => chosen.has(id)))
        .flat()
        .filter((document) => document.split !== split);
      await setSplit(
        transaction,
        moving.map(({ id }) => id),
        split,
      );
      return { moved: moving.length, copies: moving.filter(({ id }) => !chosen.has(id)).length };
    });
    await requestDrafts(projectId);
    return result;
  },
});
