import { hashBytes } from "@/lib/hash";
import { db } from "@/lib/server/db";
import type { Role } from "@/lib/server/generated/enums";
import { publicUrl } from "@/lib/server/http/address";
import { randomToken } from "@/lib/server/secrets";

type Grant =
  | { purpose: "admin" }
  | { purpose: "invitation"; projectId: string; role: Role }
  | { purpose: "password"; userId: string };

const DAYS_VALID = { admin: 1, invitation: 7, password: 1 };

/** Returns the link's address. A new admin or password link replaces the one before it. */
export async function createLink(grant: Grant, makerId: string | null = null): Promise<string> {
  const token = randomToken();
  const expiresAt = new Date(Date.now() + DAYS_VALID[grant.purpose] * 86_400_000);
  if (grant.purpose !== "invitation") await db().link.deleteMany({ where: grant });
  await db().link.create({ data: { ...grant, makerId, tokenHash: hashBytes(token), expiresAt } });
  return `${publicUrl()}/join/${token}`;
}

/** What a link grants, or null once it is used, withdrawn or out of date. */
export const findLink = (token: string) =>
  db().link.findUnique({
    where: { tokenHash: hashBytes(token), expiresAt: { gt: new Date() } },
    select: {
      id: true,
      purpose: true,
      role: true,
      project: { select: { id: true, name: true } },
      user: { select: { email: true } },
    },
  });

export const hasAdmin = async (): Promise<boolean> => (await db().user.count({ where: { isAdmin: true } })) > 0;
