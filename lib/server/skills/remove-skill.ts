import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

/** Removes the project's own text. A built-in skill of the same name then applies again. */
export const removeSkill = operation({
  input: z.object({ projectId: z.string(), name: z.string() }),
  needs: "tune",
  async run(where) {
    await db().skill.deleteMany({ where });
  },
});
