import type { Prisma } from "@/lib/server/generated/client";
import { waysIn } from "./ways-in";

/**
 * Revokes the links and API keys that someone made and could no longer make. They have seen each of them, and could
 * otherwise come back through one.
 */
export async function revokeWaysIn(transaction: Prisma.TransactionClient, makerId: string): Promise<void> {
  const user = await transaction.user.findUniqueOrThrow({
    where: { id: makerId },
    include: { memberships: { where: { role: "admin" } }, accounts: true },
  });
  if (user.isAdmin) return;
  const projectId = { notIn: waysIn(user).isActive ? user.memberships.map((membership) => membership.projectId) : [] };
  await transaction.link.deleteMany({ where: { makerId, OR: [{ projectId }, { projectId: null }] } });
  await transaction.apiKey.deleteMany({ where: { makerId, projectId } });
}
