import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { Role } from "@/lib/server/generated/enums";
import { operation } from "@/lib/server/operation";

/** Gives a member another role or, with none, removes them. */
export const changeMember = operation({
  input: z.object({ projectId: z.string(), userId: z.string(), role: z.enum(Role).nullable() }),
  needs: "manage",
  async run({ role, ...where }, actor) {
    if (where.userId === actor.userId && !actor.isAdmin) {
      throw new DocTuneError("conflict", "Ask another admin to change your role, so that the project keeps one.");
    }
    const { count } = await (role
      ? db().member.updateMany({ where, data: { role } })
      : db().member.deleteMany({ where }));
    if (count === 0) throw new DocTuneError("not-found", "This person is not a member of the project.");
  },
});
