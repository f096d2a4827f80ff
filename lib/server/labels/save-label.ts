import { z } from "zod";
import { changeSchema } from "@/lib/labels/changes";
import { placesToConfirm } from "@/lib/labels/places";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/projects/stored-project";
import { requestDrafts } from "./request-drafts";
import { type LoggedChange, writeLabel } from "./write-label";

/** Who made the newest change to each of these places. */
async function lastAuthors(documentId: string, places: string[]): Promise<(string | null)[]> {
  if (places.length === 0) return [];
  const revisions = await db().labelRevision.findMany({
    where: { documentId },
    orderBy: { number: "desc" },
    select: { changes: true, author: { select: { name: true } } },
    take: 200,
  });
  const changed = (changes: unknown, place: string) =>
    (changes as LoggedChange[]).some((change) => change.place === place && !change.setAside);
  return places.map((place) => revisions.find(({ changes }) => changed(changes, place))?.author?.name ?? null);
}

/**
 * Applies each change whose entry is still as its author saw it. The others come back as conflicts, with what is
 * there now, and are kept in the history. Sending the same changes again does nothing.
 */
export const saveLabel = operation({
  input: z.object({ projectId: z.string(), documentId: z.string(), changes: z.array(changeSchema).max(100_000) }),
  needs: "label",
  async run({ projectId, documentId, changes }, actor) {
    const project = await storedProject(projectId);
    const { label, revision, applied, conflicts, split, progress } = await db().$transaction(
      (transaction) => writeLabel(transaction, { project, documentId, authorId: actor.userId, changes: () => changes }),
      { timeout: 60_000, maxWait: 30_000 },
    );
    const isThrough = placesToConfirm(project.schema, label).every(
      (place) => label[place] && label[place].state !== "drafted",
    );
    if (split === "eval" && isThrough && applied.length > 0) await requestDrafts(projectId);

    const places = conflicts.map(({ place }) => place);
    const authors = await lastAuthors(documentId, places);
    return {
      revision,
      progress,
      conflicts: places.map((place, index) => ({ place, theirs: label[place] ?? null, author: authors[index] })),
    };
  },
});
