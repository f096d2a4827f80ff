import { db } from "@/lib/server/db";

export async function describeSnapshot(id: string) {
  const [snapshot, splits] = await Promise.all([
    db().snapshot.findUniqueOrThrow({ where: { id }, select: { id: true, number: true, deletedDocuments: true } }),
    db().snapshotDocument.groupBy({ by: ["split"], where: { snapshotId: id }, _count: true }),
  ]);
  const count = (split: string) => splits.find((each) => each.split === split)?._count ?? 0;
  return { ...snapshot, evalDocuments: count("eval"), testDocuments: count("test") };
}
