// Drives the account routes as a browser would, with a real OpenID Connect provider.
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { createLink } from "@/lib/server/accounts/links";
import { ssoSettings } from "@/lib/server/accounts/sso-settings";
import { db } from "@/lib/server/db";
import { installedPath } from "@/lib/server/home";
import { publicUrl } from "@/lib/server/http/address";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { codeFor } from "./authenticator";
import { useDatabase } from "./database";
import { startIdentityProvider } from "./identity-provider";

useDatabase();

const password = "a long password";
const verified = (email) => ({ email, email_verified: true, name: "From the provider" });
const people = {
  staff: verified("Staff@corp.example"),
  leaver: verified("leaver@corp.example"),
  namesake: verified("typed@corp.example"),
  outsider: verified("someone@notcorp.example"),
  unverified: { email: "claimed@corp.example", email_verified: false },
  guest: { email: "guest@elsewhere.example" },
  rival: { email: "rival@elsewhere.example" },
  linker: { email: "other-address@elsewhere.example" },
};
const provider = await startIdentityProvider(publicUrl(), people);
afterAll(provider.close);
for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
vi.stubEnv("DOCTUNE_OIDC_DOMAINS", "other.example, @Corp.example");

function newBrowser() {
  const cookies = new Map<string, string>();
  const headers = () => new Headers({ cookie: [...cookies.values()].join("; "), "x-doctune-client": "192.0.2.7" });
  function keepCookies(response: Response) {
    for (const [cookie] of response.headers.getSetCookie().map((each) => each.split(";")))
      cookies.set(cookie.split("=")[0], cookie);
    return response;
  }
  async function toRoute(url: URL, method: string, body?: string) {
    const route = await import(installedPath("app", url.pathname.slice(1), "route.ts"));
    return keepCookies(await route[method](new Request(url, { method, body, headers: headers() }), { params: {} }));
  }
  async function post(path: string, form: object) {
    const response = await toRoute(new URL(`/api/account/${path}`, publicUrl()), "POST", JSON.stringify(form));
    const answer = await response.json();
    return answer.error?.message ?? answer;
  }
  /** Signs in at the provider, and gives the address that it sends the browser back to. */
  async function atProvider(login: string, start: string): Promise<URL> {
    let url = new URL(start);
    while (url.origin !== publicUrl()) {
      const form = url.pathname.startsWith("/interaction/") && { method: "POST", body: `login=${login}` };
      const response = keepCookies(await fetch(url, { redirect: "manual", headers: headers(), ...form }));
      url = new URL(response.headers.get("location"), url);
    }
    return url;
  }
  const comeBack = async (url: URL) => (await toRoute(url, "GET")).headers.get("location");
  const sso = async (login: string, form = {}, path = "sso") =>
    comeBack(await atProvider(login, (await post(path, form)).next));
  return { post, atProvider, comeBack, sso, who: () => whoIsSignedIn(headers()) };
}

const tokenOf = (link: string) => link.split("/").pop();

async function invitation() {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Orders" });
  return { projectId, token: tokenOf(await createLink({ purpose: "invitation", projectId, role: "labeller" })) };
}

async function withPassword(email: string) {
  const browser = newBrowser();
  await browser.post("join", { ...(await invitation()), name: "Ada", email, password });
  return { ...browser, userId: (await browser.who()).userId };
}

async function logOf(email: string) {
  const events = await db().auditEvent.findMany({ where: { actor: { contains: email } }, orderBy: { at: "asc" } });
  expect(new Set(events.map(({ address }) => address))).toEqual(new Set(["192.0.2.7"]));
  return events.map(({ action, details }) => [action, details.method ?? []].flat().join(" by "));
}

describe("single sign-on", () => {
  test("says so while the provider is down, when passwords still work, and recovers", async () => {
    provider.state.isDown = true;
    expect(await newBrowser().post("sso", {})).toContain("cannot be reached");
    expect(await (await withPassword("meanwhile@corp.example")).who()).not.toBeNull();
    provider.state.isDown = false;
    expect((await newBrowser().post("sso", {})).next).toContain("code_challenge=");
  });

  test("gives a verified email of a listed domain an account with no rights, for 12 hours, and keeps no token", async () => {
    const browser = newBrowser();
    expect(await browser.sso("staff", { next: "/projects/7" })).toBe("/projects/7");
    const { userId, ...who } = await browser.who();
    expect(who).toMatchObject({ email: "staff@corp.example", name: "From the provider", isAdmin: false });
    const user = await db().user.findUnique({
      where: { id: userId },
      include: { accounts: true, sessions: true, memberships: true },
    });
    expect(user).toMatchObject({ memberships: [], accounts: [{ accessToken: null, idToken: null }] });
    expect(user.sessions[0].expiresAt - user.sessions[0].createdAt).toBeLessThan(12.1 * 3_600_000);

    // The provider's subject says who someone is, whatever their email becomes.
    people.staff.email = "married@corp.example";
    const later = newBrowser();
    expect(await later.sso("staff", { next: "//elsewhere.example" })).toBe("/");
    expect((await later.who()).userId).toBe(userId);
    expect(await logOf("staff@")).toEqual(["Signed in by single-sign-on", "Signed in by single-sign-on"]);
  });

  test.each(["outsider", "unverified"])("gives no account to the %s with no invitation", async (login) => {
    const browser = newBrowser();
    expect(await browser.sso(login, { token: "guessed" })).toContain("/sign-in?error=not_invited");
    expect(await browser.who()).toBeNull();
    expect(await db().user.count({ where: { email: people[login].email } })).toBe(0);
  });

  test("makes one account of an invitation, though two people began with it", async () => {
    const { projectId, token } = await invitation();
    const [guest, rival] = [newBrowser(), newBrowser()];
    const late = await rival.atProvider("rival", (await rival.post("sso", { token })).next);
    expect(await guest.sso("guest", { token })).toBe(`/projects/${projectId}`);
    expect(await rival.comeBack(late)).toContain("error=not_invited");
    expect((await operations.listMembers(systemActor, { projectId })).members).toMatchObject([
      { email: "guest@elsewhere.example", role: "labeller" },
    ]);
    const second = await invitation();
    expect(await newBrowser().sso("guest", second)).toBe(`/join/${second.token}`);
  });

  test("never enters an account because its email is the same, even a verified one", async () => {
    await withPassword("typed@corp.example");
    const browser = newBrowser();
    expect(await browser.sso("namesake")).toContain("error=account_not_linked");
    expect(await browser.who()).toBeNull();
  });

  test("ends only in the browser that began it", async () => {
    const [first, other] = [newBrowser(), newBrowser()];
    const back = await first.atProvider("staff", (await first.post("sso", {})).next);
    expect(await other.comeBack(back)).toContain("error=state_mismatch");
    expect(await other.who()).toBeNull();
  });

  test("is connected to an account with its password, and a new password by link undoes that", async () => {
    const owner = await withPassword("linker@corp.example");
    expect(await owner.post("sso/connect", { password: "not it" })).toContain("password is wrong");
    expect(await owner.sso("linker", { password }, "sso/connect")).toBe("/account?connected");
    const later = newBrowser();
    await later.sso("linker");
    expect((await later.who()).userId).toBe(owner.userId);
    expect(await logOf("linker@")).toContain("Connected single sign-on");

    const other = await withPassword("second@corp.example");
    expect(await other.sso("linker", { password }, "sso/connect")).toContain("/account?error=account_already_linked");

    const { link } = await operations.createPasswordLink(systemActor, owner);
    await newBrowser().post("join", { token: tokenOf(link), password });
    expect(await newBrowser().sso("linker")).toContain("error=not_invited");
  });

  test("is closed to a deactivated account, though its domain is listed", async () => {
    const browser = newBrowser();
    await browser.sso("leaver");
    const { userId } = await browser.who();
    await operations.deactivateAccount(systemActor, { userId });
    expect(await browser.who()).toBeNull();
    expect(await newBrowser().sso("leaver")).toContain("error=");
    const listed = (await operations.listPeople(systemActor, {})).find(({ id }) => id === userId);
    expect(listed).toMatchObject({ isActive: false, hasSso: false });
  });

  test("when it is required, leaves passwords to the admins of the installation", async () => {
    const [email, browser] = ["required@corp.example", newBrowser()];
    const { userId } = await withPassword(email);
    vi.stubEnv("DOCTUNE_OIDC_REQUIRED", "true");
    onTestFinished(() => vi.stubEnv("DOCTUNE_OIDC_REQUIRED", ""));
    expect(await browser.post("sign-in", { email, password })).toContain("Only admins may use a password");
    const joining = { ...(await invitation()), name: "New", email: "new@corp.example", password };
    expect(await browser.post("join", joining)).toContain("Only admins may use a password");
    expect(await browser.who()).toBeNull();
    await operations.setAdmin(systemActor, { userId, isAdmin: true });
    expect(await browser.post("sign-in", { email, password })).toEqual({ next: "/" });
  });

  test("refuses a provider that is reached without TLS", () => {
    vi.stubEnv("DOCTUNE_OIDC_ISSUER", "http://login.corp.example");
    onTestFinished(() => vi.stubEnv("DOCTUNE_OIDC_ISSUER", provider.env.DOCTUNE_OIDC_ISSUER));
    expect(ssoSettings).toThrow("https address");
  });
});

describe("one-time codes", () => {
  async function withCodes(email: string) {
    const owner = await withPassword(email);
    const { totpURI, backupCodes } = await owner.post("codes", { step: "start", password });
    const key = new URL(totpURI).searchParams.get("secret");
    const elsewhere = newBrowser();
    expect(await elsewhere.post("sign-in", { email, password })).toEqual({ next: "/" });
    const first = codeFor(key);
    expect(await owner.post("codes", { step: "confirm", code: first })).toEqual({});
    expect(await elsewhere.who()).toBeNull();
    async function pastPassword() {
      const browser = newBrowser();
      expect(await browser.post("sign-in", { email, password })).toEqual({ next: "/sign-in?step=code&next=%2F" });
      expect(await browser.who()).toBeNull();
      return browser;
    }
    return { owner, key, first, backupCodes, pastPassword };
  }

  test("come after the password, and each code works once", async () => {
    const { owner, key, first, backupCodes, pastPassword } = await withCodes("codes@corp.example");
    expect(await newBrowser().post("code", { code: codeFor(key, 1) })).toContain("Start again");
    const browser = await pastPassword();
    expect(await browser.post("code", { code: codeFor(key, 5) })).toContain("This code is wrong");
    expect(await browser.post("code", { code: first })).toContain("has been used");
    await browser.post("code", { code: codeFor(key, 1).replace(/^.../, "$& ") });
    expect((await browser.who()).userId).toBe(owner.userId);

    const backup = async (code) => (await pastPassword()).post("code", { code });
    expect(await backup(backupCodes[0])).toEqual({});
    expect(await backup(backupCodes[0])).toContain("unused backup code");
    const renewed = await owner.post("codes", { step: "renew", password });
    expect(await backup(backupCodes[1])).toContain("unused backup code");
    expect(await backup(renewed.backupCodes[0])).toEqual({});

    expect(await owner.post("codes", { step: "stop", password: "not it" })).toContain("password is wrong");
    await owner.post("codes", { step: "stop", password });
    expect(await newBrowser().post("sign-in", { email: "codes@corp.example", password })).toEqual({ next: "/" });
    expect([...new Set(await logOf("codes@"))]).toEqual([
      ...["Accepted an invitation", "Signed in by link", "Signed in by password", "Turned on one-time codes"],
      ...[
        "Tried to sign in by code",
        "Signed in by code",
        "Signed in by backup-code",
        "Tried to sign in by backup-code",
      ],
      ...["Replaced their backup codes", "Turned off one-time codes"],
    ]);
  });

  test("lock after ten wrong ones, outlast a new password, and are turned off by an admin", async () => {
    const email = "lost-phone@corp.example";
    const { owner, key, pastPassword } = await withCodes(email);
    for (const browser of [await pastPassword(), await pastPassword()]) {
      for (let count = 0; count < 5; count++) await browser.post("code", { code: codeFor(key, 5) });
    }
    expect(await (await pastPassword()).post("code", { code: codeFor(key, 1) })).toContain("Too many wrong codes");

    const { link } = await operations.createPasswordLink(systemActor, owner);
    expect((await newBrowser().post("join", { token: tokenOf(link), password })).next).toContain("step=code");
    await operations.turnOffCodes(systemActor, owner);
    expect(await newBrowser().post("sign-in", { email, password })).toEqual({ next: "/" });
  });

  test("are turned off by the command line's admin link", async () => {
    const [email, browser] = ["last-admin@corp.example", newBrowser()];
    await withCodes(email);
    await browser.post("join", {
      token: tokenOf(await createLink({ purpose: "admin" })),
      name: "Ada",
      email,
      password,
    });
    expect(await browser.who()).toMatchObject({ email, isAdmin: true });
  });
});

test("a wrong password is logged under its account, and an unknown email is not kept", async () => {
  await withPassword("wrong@corp.example");
  await newBrowser().post("sign-in", { email: "wrong@corp.example", password: "not it" });
  await newBrowser().post("sign-in", { email: "hunter2@typed.example", password: "not it" });
  expect((await logOf("wrong@")).at(-1)).toBe("Tried to sign in by password");
  expect(await logOf("Someone unknown")).toContain("Tried to sign in by password");
  expect(JSON.stringify(await db().auditEvent.findMany())).not.toContain("hunter2");
});
