// What an admin of the installation does with its accounts.

import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { createLink } from "./links";
import { revokeWaysIn } from "./revoke-ways-in";

const person = z.object({ userId: z.string() });

/** No admin can act on their own account here, so there is always one left. */
async function requireSomeoneElse(userId: string, actor: Actor): Promise<void> {
  if (userId === actor.userId) throw new DocTuneError("conflict", "Ask another admin to do this to your account.");
  if (!(await db().user.count({ where: { id: userId } })))
    throw new DocTuneError("not-found", "There is no such account.");
}

const changeAccount = (id: string, data: Prisma.UserUpdateInput) =>
  db().$transaction(async (transaction) => {
    await transaction.user.update({ where: { id }, data });
    await revokeWaysIn(transaction, id);
  });

export const listPeople = operation({
  input: z.object({}),
  needs: "site-admin",
  async run() {
    const users = await db().user.findMany({
      include: {
        accounts: { select: { password: true } },
        madeKeys: { select: { name: true, project: { select: { name: true } } } },
        _count: { select: { memberships: true } },
      },
      orderBy: { name: "asc" },
    });
    return users.map(({ id, name, email, isAdmin, accounts, madeKeys, _count }) => ({
      id,
      name,
      email,
      isAdmin,
      projects: _count.memberships,
      keys: madeKeys.map((key) => `${key.name} (${key.project.name})`),
      isActive: accounts.some((account) => account.password !== null),
    }));
  },
});

export const setAdmin = operation({
  input: person.extend({ isAdmin: z.boolean() }),
  needs: "site-admin",
  async run({ userId, isAdmin }, actor) {
    await requireSomeoneElse(userId, actor);
    await changeAccount(userId, { isAdmin });
  },
});

/** Not for a project's admin, who could otherwise take over a member's account and enter their other projects. */
export const createPasswordLink = operation({
  input: person,
  needs: "site-admin",
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    return { link: await createLink({ purpose: "password", userId }, actor.userId) };
  },
});

/** Ends every way in, but keeps the name, which labels and approvals still cite. A password link undoes it. */
export const deactivateAccount = operation({
  input: person,
  needs: "site-admin",
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    const all = { deleteMany: {} };
    await changeAccount(userId, {
      isAdmin: false,
      sessions: all,
      links: all,
      accounts: { updateMany: { where: {}, data: { password: null } } },
    });
  },
});
