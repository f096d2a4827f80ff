import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

export const listMembers = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const members = await db().member.findMany({
      where: { projectId },
      select: { role: true, user: { select: { id: true, name: true, email: true } } },
      orderBy: { user: { name: "asc" } },
    });
    const invitations = await db().link.findMany({
      where: { projectId, expiresAt: { gt: new Date() } },
      orderBy: { createdAt: "asc" },
    });
    return {
      members: members.map(({ role, user }) => ({ ...user, role })),
      invitations: invitations.map(({ id, role, expiresAt }) => ({
        id,
        role: role ?? "viewer",
        expiresAt: expiresAt.toISOString(),
      })),
    };
  },
});
