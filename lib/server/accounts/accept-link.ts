import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { newPassword } from "@/lib/passwords";
import { recordEvent } from "@/lib/server/audit-trail";
import { db } from "@/lib/server/db";
import { parseInput } from "@/lib/server/parse-input";
import { findLink } from "./links";
import { replacePassword, WITHOUT_CODES } from "./replace-password";
import { refuseIfSsoIsRequired } from "./sso-settings";

const newAccount = z.object({
  name: z.string().trim().min(1, "Give your name.").max(100),
  email: z.string().trim().toLowerCase().pipe(z.email("This is not an email address.").max(254)),
  password: newPassword,
});

const spent = () => new DocTuneError("not-found", "This link has been used or is out of date. Ask for a new one.");

const ACTIONS = {
  admin: "Became an admin of the installation by a link",
  invitation: "Accepted an invitation",
  password: "Set a new password by a link",
};

/**
 * Spends a one-time link. Someone who is signed in accepts an invitation as themselves, and anyone else gets back the
 * credentials to be signed in with.
 */
export async function acceptLink(token: string, form: object, from: { userId?: string; address?: string } = {}) {
  const link = await findLink(token);
  if (!link) throw spent();
  const { purpose, project, role } = link;
  const given = link.user ? { ...form, name: "unchanged", email: link.user.email } : form;
  const account = purpose === "invitation" && from.userId ? undefined : parseInput(newAccount, given);
  if (account && purpose === "invitation") refuseIfSsoIsRequired();
  const passwordHash = account ? await hashPassword(account.password) : "";

  let userId = from.userId ?? "";
  await db().$transaction(async (tx) => {
    if ((await tx.link.deleteMany({ where: { id: link.id } })).count === 0) throw spent();
    if (account) {
      const { name, email } = account;
      const existing = await tx.user.findUnique({ where: { email } });
      if (existing && purpose === "invitation") {
        throw new DocTuneError("conflict", "This email already has an account. Sign in to accept the invitation.");
      }
      userId = (existing ?? (await tx.user.create({ data: { id: randomUUID(), name, email } }))).id;
      await replacePassword(tx, userId, passwordHash);
    }
    // It comes from the server's own command line, and is the way back for a last admin who has lost their phone.
    if (purpose === "admin") await tx.user.update({ where: { id: userId }, data: { isAdmin: true, ...WITHOUT_CODES } });
    if (project && role) {
      const member = { projectId: project.id, userId };
      if (await tx.member.findUnique({ where: { projectId_userId: member } })) {
        throw new DocTuneError("conflict", "You are already a member of this project. The link is still unused.");
      }
      await tx.member.create({ data: { ...member, role } });
    }
  });
  const actor = { userId, isAdmin: false, address: from.address };
  await recordEvent({
    kind: "access",
    action: ACTIONS[purpose],
    actor,
    project: project ?? undefined,
    input: { role: role ?? undefined },
  });
  return { purpose, userId, projectId: project?.id, credentials: account };
}
