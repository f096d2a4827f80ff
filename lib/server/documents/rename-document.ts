import { z } from "zod";
import { cleanName } from "@/lib/exchange/file-names";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { noSuchDocument } from "@/lib/server/store/documents";

export const renameDocument = operation({
  input: z.object({
    projectId: z.string(),
    documentId: z.string(),
    name: z.string().max(1000).transform(cleanName).pipe(z.string().trim().min(1, "Give the document a name.")),
  }),
  needs: "tune",
  async run({ projectId, documentId, name }) {
    const { count } = await db().document.updateMany({ where: { id: documentId, projectId }, data: { name } });
    if (count === 0) throw noSuchDocument();
    return {};
  },
});
