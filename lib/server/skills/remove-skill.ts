import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { changeSkills } from "@/lib/server/store/skills";

/** Removes the project's own text. A built-in skill of the same name then applies again. */
export const removeSkill = operation({
  input: z.object({ projectId: z.string(), name: z.string(), before: z.string().optional() }),
  needs: "tune",
  audit: { kind: "deletion", action: "Removed a skill" },
  run: ({ before, ...where }) =>
    changeSkills({ ...where, before }, (_, transaction) => transaction.skill.deleteMany({ where })),
});
