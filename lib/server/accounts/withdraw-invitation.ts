import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

export const withdrawInvitation = operation({
  input: z.object({ projectId: z.string(), invitationId: z.string() }),
  needs: "manage",
  audit: { kind: "access", action: "Withdrew an invitation" },
  async run({ projectId, invitationId }) {
    await db().link.deleteMany({ where: { projectId, id: invitationId } });
  },
});
