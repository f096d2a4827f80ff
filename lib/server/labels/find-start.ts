import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { findDocument, splitSchema } from "@/lib/server/store/documents";
import { queueFor } from "./get-queue";

/** Where the reviewer opens: at the document asked for, or else at the head of a queue, eval before test. */
export const findStart = operation({
  input: z.object({ projectId: z.string(), documentId: z.string().optional(), split: splitSchema.optional() }),
  needs: "view",
  async run({ projectId, documentId, split: asked }, actor) {
    if (documentId) {
      const select = { id: true, split: true, jobs: { select: { id: true } } } as const;
      const { id, split, jobs } = await findDocument({ projectId, documentId }, select);
      // A processed document is reviewed on the Process tab.
      return { split: split ?? "eval", first: { id, reason: null, isOffered: false }, jobId: jobs.at(0)?.id };
    }
    for (const split of asked ? [asked] : splitSchema.options) {
      const [head] = (await queueFor(actor, { projectId, split })).waiting;
      if (head) return { split, first: { id: head.id, reason: head.reason, isOffered: true } };
    }
    return { split: asked ?? "eval" };
  },
});
