import { z } from "zod";
import type { Split } from "@/lib/labels/split";
import { inTeachingOrder } from "@/lib/review/teaching-order";
import { db } from "@/lib/server/db";
import { findDocument, splitSchema } from "@/lib/server/documents/find-document";
import { documentFilterSchema, documentsMatching } from "@/lib/server/documents/list-documents";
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

const OFFERED = 200;

const listSchema = z.object({ filter: documentFilterSchema, after: z.string() });

async function nextInList(projectId: string, { filter, after }: z.infer<typeof listSchema>) {
  const { name } = await findDocument({ projectId, documentId: after }, { name: true });
  const documents = await db().document.findMany({
    where: { ...documentsMatching(projectId, filter), OR: [{ name: { gt: name } }, { name, id: { gt: after } }] },
    select: { id: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
    take: OFFERED,
  });
  return documents.map(({ id }) => ({ id, reason: null }));
}

/** What to label next on one side of the split, or to look at next in a filtered list; and how far that side has come. */
export const getQueue = operation({
  input: z.object({ projectId: z.string(), split: splitSchema, list: listSchema.optional() }),
  needs: "view",
  async run({ projectId, split, list }) {
    const { waiting, ...counts } = await queueOf(projectId, split);
    const next = list
      ? await nextInList(projectId, list)
      : waiting.slice(0, OFFERED).map(({ id, reason }) => ({ id, reason }));
    return { ...counts, open: waiting.length, next };
  },
});
