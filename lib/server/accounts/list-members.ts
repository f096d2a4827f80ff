import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { authorize, may } from "@/lib/server/permissions";

export const listMembers = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }, actor) {
    const mayManage = may(await authorize(actor, projectId, "view"), "manage");
    const keys = mayManage ? await db().apiKey.findMany({ where: { projectId }, orderBy: { createdAt: "asc" } }) : [];
    const members = await db().member.findMany({
      where: { projectId },
      select: { role: true, user: { select: { id: true, name: true, email: true } } },
      orderBy: { user: { name: "asc" } },
    });
    const invitations = await db().link.findMany({
      where: { projectId, expiresAt: { gt: new Date() } },
      include: { maker: { select: { name: true } } },
      orderBy: { createdAt: "asc" },
    });
    return {
      members: members.map(({ role, user }) => ({
        ...user,
        role,
        /** The names of the API keys that they made, for those who manage keys. */
        keys: keys.filter(({ makerId }) => makerId === user.id).map(({ name }) => name),
      })),
      invitations: invitations.map(({ id, role, maker, expiresAt }) => ({
        id,
        role: role ?? "viewer",
        madeBy: maker?.name ?? null,
        expiresAt: expiresAt.toISOString(),
      })),
    };
  },
});
