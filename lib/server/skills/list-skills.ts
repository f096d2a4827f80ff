import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { skillsOf } from "@/lib/server/store/skills";

export const listSkills = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  run: ({ projectId }) => skillsOf(projectId),
});
