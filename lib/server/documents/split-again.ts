import { z } from "zod";
import { assignSplits } from "@/lib/labels/split";
import { operation } from "@/lib/server/operation";
import { withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { setSplit } from "./move-documents";
import { placedDocuments } from "./split-candidates";

/** Places the documents with these hashes afresh, or else all of them, and says how many changed sides. */
export function drawSplit(projectId: string, seed: number, hashes?: Set<string>): Promise<number> {
  return withProjectLocked(projectId, async (project, transaction) => {
    const documents = await placedDocuments(project, transaction);
    const open = documents.map((document) =>
      hashes?.has(document.hash) === false ? document : { ...document, split: null },
    );
    const splits = assignSplits(open, seed);
    const idsIn = (split: string) => documents.filter((_, index) => splits[index] === split).map(({ id }) => id);
    return (await setSplit(transaction, idsIn("eval"), "eval")) + (await setSplit(transaction, idsIn("test"), "test"));
  });
}

/** The same documents, labels and seed always give the same split. */
export const splitAgain = operation({
  input: z.object({ projectId: z.string(), seed: z.int32() }),
  needs: "tune",
  async run({ projectId, seed }) {
    const moved = await drawSplit(projectId, seed);
    await requestDrafts(projectId);
    return { moved };
  },
});
