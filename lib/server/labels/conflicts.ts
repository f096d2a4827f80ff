import { isEqual } from "es-toolkit";
import type { Change, Conflict, LoggedChange } from "@/lib/labels/changes";
import type { Transaction } from "@/lib/server/store/projects";
import type { writeLabel } from "@/lib/server/store/write-label";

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

/** Adds what a write set aside to the document's conflicts, and ends those that are resolved or no longer differ. */
export async function updateConflicts(
  transaction: Transaction,
  { document, label, setAside }: Awaited<ReturnType<typeof writeLabel>>,
  resolved: string[],
): Promise<Conflict[]> {
  const fresh = await describeConflicts(transaction, document.id, setAside);
  const ended = new Set([...resolved, ...fresh.map(({ place }) => place)]);
  const earlier = (document.conflicts as Conflict[]).filter(
    ({ place, setAside }) => !ended.has(place) && !isEqual(setAside, label[place] ?? null),
  );
  const conflicts = [...earlier, ...fresh];
  if (!isEqual(conflicts, document.conflicts)) {
    await transaction.document.updateMany({ where: { id: document.id }, data: { conflicts } });
  }
  return conflicts;
}
