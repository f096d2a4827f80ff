import { z } from "zod";
import { learnedHashes } from "@/lib/config/config";
import { parseConfig } from "@/lib/config/yaml";
import { db } from "@/lib/server/db";
import { removeUnusedFiles } from "@/lib/server/documents/remove-unused-files";
import { removeStaged } from "@/lib/server/imports/staging";
import { operation } from "@/lib/server/operation";

export const deleteProject = operation({
  input: z.object({ projectId: z.string() }),
  needs: "manage",
  async run({ projectId }) {
    const documents = await db().document.findMany({ where: { projectId }, select: { hash: true } });
    const jobs = await db().job.findMany({ where: { projectId }, select: { hash: true } });
    const configs = await db().config.findMany({ where: { projectId }, select: { yaml: true } });
    const imports = await db().import.findMany({ where: { projectId }, select: { id: true } });
    // What was learned quotes the documents and their labels.
    const learned = configs.flatMap(({ yaml }) => (yaml ? learnedHashes(parseConfig(yaml)) : []));
    await db().project.delete({ where: { id: projectId } });
    await removeUnusedFiles([...[...documents, ...jobs].flatMap(({ hash }) => hash ?? []), ...learned]);
    for (const { id } of imports) await removeStaged(id);
    return {};
  },
});
