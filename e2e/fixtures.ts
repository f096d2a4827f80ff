import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { type APIRequestContext, test as base, expect, type Page, request } from "@playwright/test";
import type { Operations } from "@/lib/server/operations";
import { type Server, startServer } from "@/test/server";

export { expect };

export const PASSWORD = "a long enough password";

export type Call = <Name extends keyof Operations>(
  name: Name,
  input: Parameters<Operations[Name]>[1],
) => ReturnType<Operations[Name]>;

/** Calls operations as whoever is signed in to `client`. */
export const callAs = (client: APIRequestContext) =>
  (async (name: string, data: unknown) => {
    const response = await client.post(`/api/call/${name}`, { data });
    if (!response.ok()) throw new Error(`${name}: ${await response.text()}`);
    return response.json();
  }) as Call;

/** Creates an account from a one-time link, and leaves `client` signed in to it. */
export async function join(client: APIRequestContext, link: string, name: string) {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  const data = { token: link.split("/").pop(), name, email, password: PASSWORD };
  await expect(await client.post("/api/account/join", { data })).toBeOK();
  return email;
}

export const temporaryHome = () => mkdtemp(path.join(tmpdir(), "doctune-e2e-"));

type Fixtures = {
  /** Calls an operation as the admin. */
  call: Call;
  /** A page of its own for a new member of a project. */
  member(projectId: string, role: "viewer" | "labeller" | "analyst" | "admin"): Promise<Page>;
  /** A page on which no one is signed in. */
  stranger: Page;
};
type App = Server & { admin: Awaited<ReturnType<APIRequestContext["storageState"]>> };

const SIGNED_OUT = { storageState: { cookies: [], origins: [] } };

/** Tests share one running app, so each makes its own project. `page` and `request` are signed in as the admin. */
export const test = base.extend<Fixtures, { app: App }>({
  app: [
    async ({ playwright: _ }, use) => {
      const home = await temporaryHome();
      const server = await startServer(home, ["--no-sample", ...(process.env.DOCTUNE_E2E_DEV ? ["--dev"] : [])]);
      const client = await request.newContext({ baseURL: server.url });
      await join(client, server.adminLink as string, "Test admin");
      await use({ ...server, admin: await client.storageState() });
      await server.stop();
      await rm(home, { recursive: true, force: true });
    },
    { scope: "worker", timeout: 600_000 },
  ],
  baseURL: ({ app }, use) => use(app.url),
  storageState: ({ app }, use) => use(app.admin),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors, "errors thrown in the page").toEqual([]);
  },
  call: ({ request }, use) => use(callAs(request)),
  stranger: async ({ browser }, use) => {
    const page = await browser.newPage(SIGNED_OUT);
    await use(page);
    await page.close();
  },
  member: async ({ browser, call }, use) => {
    const pages: Page[] = [];
    await use(async (projectId, role) => {
      const page = await browser.newPage(SIGNED_OUT);
      pages.push(page);
      await join(page.request, (await call("inviteMember", { projectId, role })).link, `Test ${role}`);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});
