import { expect, test } from "vitest";
import { keyHolder } from "@/lib/server/api/keys";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { createActor, useDatabase } from "@/test/database";
import { acceptLink } from "./accept-link";
import { createLink, findLink } from "./links";
import { signIn, withPasswordCheck } from "./sign-in";

useDatabase();

const tokenOf = (link: string) => link.split("/").pop();
const newProject = async () => (await operations.createProject(systemActor, { name: "Orders" })).id;

async function join(projectId: string, email: string) {
  const link = await createLink({ purpose: "invitation", projectId, role: "admin" });
  const { userId } = await acceptLink(tokenOf(link), { name: "Ada", email, password: "a long password" });
  return { userId, isAdmin: false };
}

/** Makes an invitation and a key, and gives a way to see whether each still works. */
async function waysIn(maker: Actor, projectId: string) {
  const { link } = await operations.inviteMember(maker, { projectId, role: "admin" });
  const { key } = await operations.createApiKey(maker, { projectId, name: "Scanner" });
  return async () => ({
    invitation: (await findLink(tokenOf(link))) !== null,
    key: await keyHolder(new Headers({ authorization: `Bearer ${key}` })).then(Boolean, () => false),
  });
}

const [OPEN, REVOKED] = [true, false].map((works) => ({ invitation: works, key: works }));

test.each([
  ["removed", (ids) => operations.changeMember(systemActor, { ...ids, role: null }), OPEN],
  ["demoted", (ids) => operations.changeMember(systemActor, { ...ids, role: "analyst" }), OPEN],
  ["deactivated", (ids) => operations.deactivateAccount(systemActor, ids), REVOKED],
])("a project's admin who is %s loses the invitations and keys that they made", async (how, takeAway, elsewhere) => {
  const projectId = await newProject();
  const [leaver, stayer] = [await join(projectId, `${how}@example.com`), await createActor({ projectId })];
  const { id: ownId } = await operations.createProject(leaver, { name: "Own" });
  const made = [await waysIn(leaver, projectId), await waysIn(stayer, projectId), await waysIn(leaver, ownId)];
  const makers = [{ madeBy: "Ada" }, { madeBy: "Test admin" }];
  expect((await operations.listMembers(stayer, { projectId })).invitations).toMatchObject(makers);
  expect(await operations.listApiKeys(stayer, { projectId })).toMatchObject(makers);

  await takeAway({ projectId, userId: leaver.userId });
  expect(await Promise.all(made.map((works) => works()))).toEqual([REVOKED, OPEN, elsewhere]);
});

test("an admin of the installation who is no longer one loses their password links too", async () => {
  const [projectId, ownId] = [await newProject(), await newProject()];
  const admin = await createActor({ isAdmin: true, projectId: ownId });
  const made = [await waysIn(admin, projectId), await waysIn(admin, ownId)];
  const { link } = await operations.createPasswordLink(admin, { userId: (await createActor()).userId });
  await operations.setAdmin(systemActor, { userId: admin.userId, isAdmin: false });
  expect(await Promise.all(made.map((works) => works()))).toEqual([REVOKED, OPEN]);
  expect(await findLink(tokenOf(link))).toBeNull();
});

test("a new password lifts a lock-out", async () => {
  const [email, headers] = ["forgetful@example.com", new Headers()];
  const { userId } = await join(await newProject(), email);
  const attempt = (password: string) =>
    withPasswordCheck(email, headers, () => signIn({ email, password }, headers)).then(
      () => "signed in",
      (error) => error.code,
    );
  for (let count = 0; count < 10; count++) await attempt("not the password");
  expect(await attempt("a long password")).toBe("too-many");
  const { link } = await operations.createPasswordLink(systemActor, { userId });
  await acceptLink(tokenOf(link), { password: "another long password" });
  expect(await attempt("another long password")).toBe("signed in");
});
