import { z } from "zod";
import type { LoggedChange } from "@/lib/labels/changes";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { documentInput } from "@/lib/server/store/documents";

const MOST_REVISIONS = 300;

/** Who changed what in a document's label, and when, the newest first. */
export const getHistory = operation({
  input: documentInput.extend({ upTo: z.int32().optional() }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run({ projectId, documentId, upTo }) {
    const revisions = await db().labelRevision.findMany({
      where: { documentId, number: { lte: upTo }, document: { projectId } },
      include: { author: { select: { name: true } } },
      orderBy: { number: "desc" },
      take: MOST_REVISIONS,
    });
    return revisions.map(({ number, author, createdAt, changes }) => ({
      number,
      author: author?.name ?? null,
      createdAt: createdAt.toISOString(),
      changes: changes as LoggedChange[],
    }));
  },
});
