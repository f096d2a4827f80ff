import { randomUUID } from "node:crypto";
import type { Prisma } from "@/lib/server/generated/client";
import { CREDENTIAL } from "./ways-in";

/**
 * Signs someone out everywhere and leaves them this password's hash alone, or with null no way in. Single sign-on goes
 * too, since whoever knew the old password could have connected their own.
 */
export async function replacePassword(transaction: Prisma.TransactionClient, userId: string, password: string | null) {
  await transaction.session.deleteMany({ where: { userId } });
  // A sign-in that only waits for its code.
  await transaction.verification.deleteMany({ where: { value: userId } });
  await transaction.account.deleteMany({ where: { userId } });
  await transaction.account.create({
    data: { id: randomUUID(), userId, accountId: userId, providerId: CREDENTIAL, password },
  });
}

export const WITHOUT_CODES = { twoFactorEnabled: false, codes: { deleteMany: {} } };
