// What an admin of the installation does with its accounts.

import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { createLink } from "./links";
import { replacePassword, WITHOUT_CODES } from "./replace-password";
import { revokeWaysIn } from "./revoke-ways-in";
import { waysIn } from "./ways-in";

const person = z.object({ userId: z.string() });

/** No admin can act on their own account here, so there is always one left. */
async function requireSomeoneElse(userId: string, actor: Actor): Promise<void> {
  if (userId === actor.userId) throw new DocTuneError("conflict", "Ask another admin to do this to your account.");
  if (!(await db().user.count({ where: { id: userId } })))
    throw new DocTuneError("not-found", "There is no such account.");
}

export const listPeople = operation({
  input: z.object({}),
  needs: "site-admin",
  audit: false,
  async run() {
    const users = await db().user.findMany({
      include: {
        accounts: true,
        madeKeys: { select: { name: true, project: { select: { name: true } } } },
        _count: { select: { memberships: true } },
      },
      orderBy: { name: "asc" },
    });
    return users.map(({ id, name, email, isAdmin, madeKeys, _count, ...user }) => ({
      id,
      name,
      email,
      isAdmin,
      projects: _count.memberships,
      keys: madeKeys.map((key) => `${key.name} (${key.project.name})`),
      ...waysIn(user),
    }));
  },
});

export const setAdmin = operation({
  input: person.extend({ isAdmin: z.boolean() }),
  needs: "site-admin",
  audit: { kind: "access", action: "Changed who is an admin of the installation" },
  async run({ userId, isAdmin }, actor) {
    await requireSomeoneElse(userId, actor);
    await db().$transaction(async (transaction) => {
      await transaction.user.update({ where: { id: userId }, data: { isAdmin } });
      await revokeWaysIn(transaction, userId);
    });
  },
});

/** Not for a project's admin, who could otherwise take over a member's account and enter their other projects. */
export const createPasswordLink = operation({
  input: person,
  needs: "site-admin",
  audit: { kind: "access", action: "Made a link for a new password" },
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    return { link: await createLink({ purpose: "password", userId }, actor.userId) };
  },
});

/** Ends every way in, but keeps the name, which labels and approvals still cite. A password link undoes it. */
export const deactivateAccount = operation({
  input: person,
  needs: "site-admin",
  audit: { kind: "access", action: "Deactivated an account" },
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    await db().$transaction(async (transaction) => {
      await replacePassword(transaction, userId, null);
      await transaction.user.update({ where: { id: userId }, data: { isAdmin: false, links: { deleteMany: {} } } });
      await revokeWaysIn(transaction, userId);
    });
  },
});

/** For someone who has lost both their phone and their backup codes. */
export const turnOffCodes = operation({
  input: person,
  needs: "site-admin",
  audit: { kind: "access", action: "Turned off someone's one-time codes" },
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    await db().user.update({ where: { id: userId }, data: WITHOUT_CODES });
  },
});
