import { z } from "zod";
import { db } from "@/lib/server/db";
import { removeUnusedFiles } from "@/lib/server/documents/remove-unused-files";
import { operation } from "@/lib/server/operation";

export const deleteProject = operation({
  input: z.object({ projectId: z.string() }),
  needs: "manage",
  async run({ projectId }) {
    const documents = await db().document.findMany({ where: { projectId }, select: { hash: true } });
    const jobs = await db().job.findMany({ where: { projectId }, select: { hash: true } });
    await db().project.delete({ where: { id: projectId } });
    await removeUnusedFiles([...documents, ...jobs].flatMap(({ hash }) => hash ?? []));
    return {};
  },
});
