import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { newPassword } from "@/lib/passwords";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { parseInput } from "@/lib/server/operation";
import { findLink } from "./links";

const newAccount = z.object({
  name: z.string().trim().min(1, "Give your name.").max(100),
  email: z.string().trim().toLowerCase().pipe(z.email("This is not an email address.").max(254)),
  password: newPassword,
});

const spent = () => new DocTuneError("not-found", "This link has been used or is out of date. Ask for a new one.");

async function createAccount(tx: Prisma.TransactionClient, person: { name: string; email: string }, password: string) {
  const id = randomUUID();
  const accounts = { create: { id: randomUUID(), accountId: id, providerId: "credential", password } };
  await tx.user.create({ data: { id, ...person, accounts } });
  return id;
}

async function replacePassword(tx: Prisma.TransactionClient, userId: string, password: string) {
  await tx.account.updateMany({ where: { userId }, data: { password } });
  await tx.session.deleteMany({ where: { userId } });
  return userId;
}

/**
 * Spends a one-time link, which is the only way to an account. Someone who is signed in accepts an invitation as
 * themselves; anyone else gets back the credentials to be signed in with.
 */
export async function acceptLink(token: string, form: object, signedInUserId?: string) {
  const link = await findLink(token);
  if (!link) throw spent();
  const { purpose, project, role } = link;
  const given = link.user ? { ...form, name: "unchanged", email: link.user.email } : form;
  const account = purpose === "invitation" && signedInUserId ? undefined : parseInput(newAccount, given);
  const passwordHash = account ? await hashPassword(account.password) : "";

  let userId = signedInUserId ?? "";
  await db().$transaction(async (tx) => {
    if ((await tx.link.deleteMany({ where: { id: link.id } })).count === 0) throw spent();
    if (account) {
      const { name, email } = account;
      const existing = await tx.user.findUnique({ where: { email } });
      if (existing && purpose === "invitation") {
        throw new DocTuneError("conflict", "This email already has an account. Sign in to accept the invitation.");
      }
      userId = await (existing
        ? replacePassword(tx, existing.id, passwordHash)
        : createAccount(tx, { name, email }, passwordHash));
    }
    if (purpose === "admin") await tx.user.update({ where: { id: userId }, data: { isAdmin: true } });
    if (project && role) {
      const member = { projectId: project.id, userId };
      if (await tx.member.findUnique({ where: { projectId_userId: member } })) {
        throw new DocTuneError("conflict", "You are already a member of this project. The link is still unused.");
      }
      await tx.member.create({ data: { ...member, role } });
    }
  });
  return { purpose, userId, projectId: project?.id, credentials: account };
}
