// What an admin of the installation does with its accounts.
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { createLink } from "./links";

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
  async run() {
    const users = await db().user.findMany({
      include: { accounts: { select: { password: true } }, _count: { select: { memberships: true } } },
      orderBy: { name: "asc" },
    });
    return users.map(({ id, name, email, isAdmin, accounts, _count }) => ({
      id,
      name,
      email,
      isAdmin,
      projects: _count.memberships,
      isActive: accounts.some((account) => account.password !== null),
    }));
  },
});

export const setAdmin = operation({
  input: person.extend({ isAdmin: z.boolean() }),
  needs: "site-admin",
  async run({ userId, isAdmin }, actor) {
    await requireSomeoneElse(userId, actor);
    await db().user.update({ where: { id: userId }, data: { isAdmin } });
  },
});

/** Not for a project's admin, who could otherwise take over a member's account and enter their other projects. */
export const createPasswordLink = operation({
  input: person,
  needs: "site-admin",
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    return { link: await createLink({ purpose: "password", userId }) };
  },
});

/** Ends every way in, but keeps the name, which labels and approvals still cite. A password link undoes it. */
export const deactivateAccount = operation({
  input: person,
  needs: "site-admin",
  async run({ userId }, actor) {
    await requireSomeoneElse(userId, actor);
    const all = { deleteMany: {} };
    await db().user.update({
      where: { id: userId },
      data: {
        isAdmin: false,
        sessions: all,
        links: all,
        accounts: { updateMany: { where: {}, data: { password: null } } },
      },
    });
  },
});
