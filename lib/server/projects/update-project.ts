import { z } from "zod";
import { segmentBySchema } from "@/lib/labels/segments";
import { operation } from "@/lib/server/operation";
import { refreshDocuments, withProjectLocked } from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { projectNameSchema } from "./create-project";

export const updateProject = operation({
  input: z.object({
    projectId: z.string(),
    name: projectNameSchema.optional(),
    segmentBy: segmentBySchema.optional(),
    blindTest: z.boolean().optional(),
  }),
  needs: "tune",
  async run({ projectId, ...data }) {
    await withProjectLocked(projectId, async (_, transaction) => {
      await transaction.project.update({ where: { id: projectId }, data });
      if (data.segmentBy) await refreshDocuments(projectId, transaction);
    });
    if (data.blindTest === false) await requestDrafts(projectId);
    return {};
  },
});
