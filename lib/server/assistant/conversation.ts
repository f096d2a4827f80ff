import type { Reply } from "@/lib/assistant/ask-document";
import type { Step } from "@/lib/assistant/steps";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { documentInput, findDocument } from "@/lib/server/store/documents";

/** One question of a conversation. It is under way until it has a reply or an error. */
export type Exchange = { id: string; query: string; steps: Step[]; reply?: Reply; error?: string };

/** A question whose process has given no sign of life for this long, in milliseconds, has ended with that process. */
const SILENCE = 30_000;

export const UNDER_WAY = { reply: null, error: null };

/** A person's own questions. Those restored from a project's backup have lost their asker, and are everyone's. */
const conversationOf = (documentId: string, { userId }: Actor) => ({
  documentId,
  OR: [{ userId }, { userId: null }],
});

export const getConversation = operation({
  input: documentInput,
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run(ids, actor): Promise<Exchange[]> {
    const { id: documentId } = await findDocument(ids, { id: true });
    const rows = await db().documentQuery.findMany({
      where: conversationOf(documentId, actor),
      orderBy: { createdAt: "asc" },
    });
    return rows.map(({ id, query, steps, reply, error, aliveAt }) => {
      const isLost = !reply && Date.now() - aliveAt.getTime() > SILENCE;
      return {
        id,
        query,
        steps: JSON.parse(steps),
        reply: reply ? JSON.parse(reply) : undefined,
        error: error ?? (isLost ? "The server stopped before an answer came. Ask again." : undefined),
      };
    });
  },
});

/** Whichever process is answering sees this within a second, and ends its calls. */
export const stopQuery = operation({
  input: documentInput,
  needs: "label",
  async run(ids, actor) {
    const { id } = await findDocument(ids, { id: true });
    await db().documentQuery.updateMany({
      where: { ...conversationOf(id, actor), ...UNDER_WAY },
      data: { error: "Stopped." },
    });
  },
});

export const clearConversation = operation({
  input: documentInput,
  needs: "label",
  audit: { kind: "deletion", action: "Deleted a conversation" },
  async run(ids, actor) {
    const { id } = await findDocument(ids, { id: true });
    await db().documentQuery.deleteMany({ where: conversationOf(id, actor) });
  },
});
