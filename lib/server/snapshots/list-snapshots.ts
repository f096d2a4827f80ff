import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

/** The newest first. */
export const listSnapshots = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const snapshots = await db().snapshot.findMany({
      where: { projectId },
      omit: { projectId: true, schema: true },
      include: { runs: { select: { id: true, number: true }, orderBy: { number: "asc" } } },
      orderBy: { number: "desc" },
    });
    return snapshots.map(({ createdAt, evalSize, testSize, ...snapshot }) => ({
      ...snapshot,
      createdAt: createdAt.toISOString(),
      eval: evalSize,
      test: testSize,
    }));
  },
});
