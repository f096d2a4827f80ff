import type { Prisma } from "@/lib/server/generated/client";

/**
 * Revokes the links and API keys that someone made and could no longer make. They have seen each of them, and could
 * otherwise come back through one.
 */
export async function revokeWaysIn(transaction: Prisma.TransactionClient, makerId: string): Promise<void> {
  const { isAdmin, memberships, accounts } = await transaction.user.findUniqueOrThrow({
    where: { id: makerId },
    include: { memberships: { where: { role: "admin" } }, accounts: { where: { password: null } } },
  });
  if (isAdmin) return;
  const isDeactivated = accounts.length > 0;
  const projectId = { notIn: isDeactivated ? [] : memberships.map((membership) => membership.projectId) };
  await transaction.link.deleteMany({ where: { makerId, OR: [{ projectId }, { projectId: null }] } });
  await transaction.apiKey.deleteMany({ where: { makerId, projectId } });
}
