import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { Role } from "@/lib/server/generated/enums";
import { operation } from "@/lib/server/operation";
import { revokeWaysIn } from "./revoke-ways-in";

/** Gives a member another role or, with none, removes them. */
export const changeMember = operation({
  input: z.object({ projectId: z.string(), userId: z.string(), role: z.enum(Role).nullable() }),
  needs: "manage",
  audit: { kind: "access", action: "Changed a member's role" },
  async run({ role, ...where }, actor) {
    if (where.userId === actor.userId && !actor.isAdmin) {
      throw new DocTuneError("conflict", "Ask another admin to change your role, so that the project keeps one.");
    }
    await db().$transaction(async (transaction) => {
      const member = await transaction.member.findUnique({ where: { projectId_userId: where } });
      if (!member) throw new DocTuneError("not-found", "This person is not a member of the project.");
      await (role
        ? transaction.member.updateMany({ where, data: { role } })
        : transaction.member.deleteMany({ where }));
      if (member.role !== "admin" || role === "admin") return;
      await revokeWaysIn(transaction, where.userId);
      // An invitation whose maker is not known may be theirs.
      await transaction.link.deleteMany({ where: { projectId: where.projectId, makerId: null } });
    });
  },
});
