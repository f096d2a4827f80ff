import { readSettingsSchema } from "@/lib/config/read-settings";
import { fallBackTo } from "@/lib/errors";
import { type Fingerprint, fingerprintOf } from "@/lib/labels/layouts";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { Prisma } from "@/lib/server/generated/client";
import { localFile } from "@/lib/server/storage";
import { inSets } from "@/lib/server/store/documents";
import { refreshDocuments, withProjectLocked } from "@/lib/server/store/projects";

/** Reads a few of the documents that the import did not, and says whether there were any. */
export async function fingerprintSome(projectId: string): Promise<boolean> {
  const unread = await db().document.findMany({
    where: { ...inSets(projectId), fingerprint: { equals: Prisma.DbNull } },
    select: { id: true, hash: true },
    orderBy: { split: "asc" },
    take: 2,
  });
  for (const { id, hash } of unread) {
    const fingerprint = await localFile(hash)
      .then((file) => compute().fingerprint({ file, settings: readSettingsSchema.parse({}) }))
      .catch(fallBackTo(fingerprintOf([])));
    await db().document.updateMany({ where: { id }, data: { fingerprint, layout: null } });
  }
  return unread.length > 0;
}

/** Eval goes first, so its layouts owe nothing to test documents. */
const EVAL_FIRST: Prisma.DocumentOrderByWithRelationInput[] = [{ split: "asc" }, { createdAt: "asc" }, { hash: "asc" }];

/** Numbers the layouts again if a document has none. */
export async function findLayouts(projectId: string): Promise<void> {
  const where = { projectId, fingerprint: { not: Prisma.DbNull } };
  while (await db().document.findFirst({ where: { ...where, layout: null }, select: { id: true } })) {
    const documents = await db().document.findMany({
      where,
      select: { id: true, fingerprint: true },
      orderBy: EVAL_FIRST,
    });
    const ids = documents.map(({ id }) => id);
    // Outside the lock: a thread may be minutes away, behind a run's scans, and reviewers would wait as long.
    const layouts = await compute().groupLayouts(
      documents.map(({ fingerprint }) => (fingerprint as Fingerprint).sketch),
    );
    await withProjectLocked(projectId, async (_, transaction) => {
      const now = await transaction.document.findMany({ where, select: { id: true }, orderBy: EVAL_FIRST });
      if (now.length !== ids.length || now.some(({ id }, index) => id !== ids[index])) return;
      await transaction.$executeRaw`
        UPDATE "Document" d SET layout = r.layout
        FROM unnest(${ids}::text[], ${layouts}::int[]) AS r(id, layout)
        WHERE d.id = r.id AND d.layout IS DISTINCT FROM r.layout`;
      await refreshDocuments(projectId, transaction);
    });
  }
}
