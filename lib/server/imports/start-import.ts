import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { removeStaged } from "@/lib/server/store/staging";

const DAY = 24 * 3600 * 1000;

/** Opens an import for uploads. Those that were left unfinished a day ago are cleared away. */
export const startImport = operation({
  input: z.object({ projectId: z.string() }),
  needs: "label",
  async run({ projectId }, { userId }) {
    const abandoned = await db().import.findMany({
      where: { status: "uploading", createdAt: { lt: new Date(Date.now() - DAY) } },
    });
    for (const { id } of abandoned) {
      await removeStaged(id);
      await db().import.deleteMany({ where: { id } });
    }
    return db().import.create({ data: { projectId, userId }, select: { id: true } });
  },
});
