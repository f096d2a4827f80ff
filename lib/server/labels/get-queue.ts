import { z } from "zod";
import type { Split } from "@/lib/labels/split";
import { inTeachingOrder } from "@/lib/review/teaching-order";
import { db } from "@/lib/server/db";
import { splitSchema } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";

export async function queueOf(projectId: string, split: Split) {
  const documents = await db().document.findMany({
    where: { projectId, split },
    select: { id: true, progress: true, layout: true, confidence: true },
    orderBy: { name: "asc" },
  });
  const done = documents.filter(({ progress }) => progress === "done").length;
  return { total: documents.length, done, waiting: inTeachingOrder(documents) };
}

/** What to label next on one side of the split, and how far that side has come. */
export const getQueue = operation({
  input: z.object({ projectId: z.string(), split: splitSchema }),
  needs: "view",
  async run({ projectId, split }) {
    const { waiting, ...counts } = await queueOf(projectId, split);
    return { ...counts, open: waiting.length, next: waiting.slice(0, 200).map(({ id, reason }) => ({ id, reason })) };
  },
});
