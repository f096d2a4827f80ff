import { z } from "zod";
import { learnedHashes } from "@/lib/config/config";
import { parseConfig } from "@/lib/config/yaml";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { withProjectLocked } from "@/lib/server/store/projects";
import { removeStaged } from "@/lib/server/store/staging";
import { letGoOfFiles, removeUnusedFiles } from "@/lib/server/store/unused-files";

export const deleteProject = operation({
  input: z.object({ projectId: z.string() }),
  needs: "manage",
  audit: { kind: "deletion", action: "Deleted a project" },
  async run({ projectId }) {
    const documents = await db().document.findMany({ where: { projectId }, select: { hash: true } });
    const jobs = await db().job.findMany({ where: { projectId }, select: { hash: true } });
    const configs = await db().config.findMany({ where: { projectId }, select: { yaml: true } });
    const imports = await db().import.findMany({ where: { projectId }, select: { id: true } });
    // What was learned quotes the documents and their labels.
    const learned = configs.flatMap(({ yaml }) => (yaml ? learnedHashes(parseConfig(yaml)) : []));
    const files = [...[...documents, ...jobs].flatMap(({ hash }) => hash ?? []), ...learned];
    await withProjectLocked(projectId, async (_, transaction) => {
      await transaction.project.delete({ where: { id: projectId } });
      await letGoOfFiles(transaction, files);
    });
    await removeUnusedFiles(files);
    for (const { id } of imports) await removeStaged(id);
    return {};
  },
});
