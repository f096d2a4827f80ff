import { z } from "zod";
import { type Change, type Conflict, changeSchema, type LoggedChange } from "@/lib/labels/changes";
import { placesToConfirm } from "@/lib/labels/places";
import { withTablesReopened } from "@/lib/review/edits";
import { db } from "@/lib/server/db";
import { documentInput } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";
import type { Transaction } from "@/lib/server/projects/stored-project";
import { projectOfDocument } from "./document-project";
import { requestDrafts } from "./request-drafts";
import { writeLabel } from "./write-label";

/** Names both sides of each conflict from the history, whose newest revision holds the changes set aside. */
async function describeConflicts(transaction: Transaction, documentId: string, changes: Change[]): Promise<Conflict[]> {
  if (changes.length === 0) return [];
  const revisions = await transaction.labelRevision.findMany({
    where: { documentId },
    orderBy: { number: "desc" },
    select: { changes: true, author: { select: { name: true } } },
    take: 200,
  });
  const savedBy = new Map<string, string | undefined>();
  for (const { changes: logged, author } of revisions.toReversed()) {
    for (const { place, setAside } of logged as LoggedChange[]) if (!setAside) savedBy.set(place, author?.name);
  }
  const setAsideBy = revisions[0].author?.name ?? null;
  return changes.map(({ place, after }) => ({
    place,
    setAside: after,
    setAsideBy,
    savedBy: savedBy.get(place) ?? null,
  }));
}

/**
 * Applies each change whose entry is still as its author saw it. The others become the document's conflicts, until
 * their places are named as `resolved`. Sending the same changes again does no harm.
 */
export const saveLabel = operation({
  input: documentInput.extend({
    changes: z.array(changeSchema).max(100_000),
    resolved: z.array(z.string()).default([]),
  }),
  needs: "label",
  async run({ projectId, documentId, changes, resolved }, actor) {
    const project = await projectOfDocument({ projectId, documentId });
    const { document, label, revision, applied, conflicts } = await db().$transaction(
      async (transaction) => {
        const written = await writeLabel(transaction, {
          project,
          documentId,
          authorId: actor.userId,
          changes: (label) => withTablesReopened(project.schema, label, changes),
        });
        const fresh = await describeConflicts(transaction, documentId, written.conflicts);
        const ended = new Set([...resolved, ...fresh.map(({ place }) => place)]);
        const open = [...(written.document.conflicts as Conflict[]).filter(({ place }) => !ended.has(place)), ...fresh];
        if (ended.size > 0)
          await transaction.document.updateMany({ where: { id: documentId }, data: { conflicts: open } });
        return { ...written, conflicts: open };
      },
      { timeout: 60_000, maxWait: 30_000 },
    );
    const isThrough = placesToConfirm(project.schema, label).every(
      (place) => label[place] && label[place].state !== "drafted",
    );
    if (document.split === "eval" && isThrough && applied.length > 0) await requestDrafts(projectId);
    return {
      revision,
      conflicts,
      standing: Object.fromEntries(conflicts.map(({ place }) => [place, label[place] ?? null])),
    };
  },
});
