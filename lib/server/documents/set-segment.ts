import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { documentsInput } from "@/lib/server/store/documents";
import { refreshDocuments, withProjectLocked } from "@/lib/server/store/projects";

export const setSegment = operation({
  input: documentsInput.extend({ segment: z.string().trim().max(120) }),
  needs: "tune",
  run: ({ projectId, documentIds, segment }) =>
    withProjectLocked(projectId, async (_, transaction) => {
      const where = { projectId, id: { in: documentIds } };
      const { count } = await transaction.document.updateMany({ where, data: { givenSegment: segment || null } });
      await refreshDocuments(projectId, transaction);
      return { changed: count };
    }),
});
