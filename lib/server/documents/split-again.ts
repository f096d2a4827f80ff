import { z } from "zod";
import { assignSplits } from "@/lib/labels/split";
import { requestDrafts } from "@/lib/server/labels/request-drafts";
import { operation } from "@/lib/server/operation";
import { withProjectLocked } from "@/lib/server/projects/stored-project";
import { setSplit } from "./move-documents";
import { placedDocuments } from "./split-candidates";

/** Draws the whole split afresh. The same documents, labels and seed always give the same split. */
export const splitAgain = operation({
  input: z.object({ projectId: z.string(), seed: z.int32() }),
  needs: "tune",
  async run({ projectId, seed }) {
    const moved = await withProjectLocked(projectId, async (project, transaction) => {
      const documents = await placedDocuments(project, transaction);
      const splits = assignSplits(
        documents.map((document) => ({ ...document, split: null })),
        seed,
      );
      const idsIn = (split: string) => documents.filter((_, index) => splits[index] === split).map(({ id }) => id);
      return (
        (await setSplit(transaction, idsIn("eval"), "eval")) + (await setSplit(transaction, idsIn("test"), "test"))
      );
    });
    await requestDrafts(projectId);
    return { moved };
  },
});
