import { z } from "zod";
import type { Split } from "@/lib/labels/split";
import { inTeachingOrder } from "@/lib/review/teaching-order";
import { db } from "@/lib/server/db";
import { documentFilterSchema, documentsMatching } from "@/lib/server/documents/list-documents";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { findDocument, splitSchema } from "@/lib/server/store/documents";
import { heldByOthers, tabSchema } from "./lease";

export async function queueOf(projectId: string, split: Split) {
  const documents = await db().document.findMany({
    where: { projectId, split },
    select: { id: true, progress: true, layout: true, confidence: true },
    orderBy: { name: "asc" },
  });
  const done = documents.filter(({ progress }) => progress === "done").length;
  return { total: documents.length, done, waiting: inTeachingOrder(documents) };
}

/** The queue without what others have open, so that each person is handed a different document. */
export async function queueFor(
  actor: Actor,
  { projectId, split, tab }: { projectId: string; split: Split; tab?: string },
) {
  const [queue, leases] = await Promise.all([
    queueOf(projectId, split),
    db().documentLease.findMany({ where: { document: { projectId }, ...heldByOthers(actor, tab) } }),
  ]);
  const taken = new Set(leases.map(({ documentId }) => documentId));
  const waiting = queue.waiting.filter(({ id }) => !taken.has(id));
  return { ...queue, waiting, withOthers: queue.waiting.length - waiting.length };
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
  input: z.object({
    projectId: z.string(),
    split: splitSchema,
    list: listSchema.optional(),
    tab: tabSchema.optional(),
  }),
  needs: "view",
  async run({ projectId, split, list, tab }, actor) {
    const { waiting, ...counts } = await queueFor(actor, { projectId, split, tab });
    const next = list
      ? await nextInList(projectId, list)
      : waiting.slice(0, OFFERED).map(({ id, reason }) => ({ id, reason }));
    return { ...counts, open: waiting.length, next };
  },
});
