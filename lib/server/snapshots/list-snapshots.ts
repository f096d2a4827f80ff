import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

/** The newest first. */
export const listSnapshots = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const [snapshots, sizes] = await Promise.all([
      db().snapshot.findMany({
        where: { projectId },
        select: {
          id: true,
          number: true,
          createdAt: true,
          deletedDocuments: true,
          runs: { select: { id: true, number: true }, orderBy: { number: "asc" } },
        },
        orderBy: { number: "desc" },
      }),
      db().snapshotDocument.groupBy({ by: ["snapshotId", "split"], where: { snapshot: { projectId } }, _count: true }),
    ]);
    return snapshots.map((snapshot) => {
      const sizeOf = (split: string) =>
        sizes.find((size) => size.snapshotId === snapshot.id && size.split === split)?._count ?? 0;
      return { ...snapshot, createdAt: snapshot.createdAt.toISOString(), eval: sizeOf("eval"), test: sizeOf("test") };
    });
  },
});
