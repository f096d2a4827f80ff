// Finds operations, routes, endpoints and tools by looking, so that whatever is added later is walked too.
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { configSchema } from "@/lib/config/config";
import { acceptLink } from "@/lib/server/accounts/accept-link";
import { createLink } from "@/lib/server/accounts/links";
import { signIn } from "@/lib/server/accounts/sign-in";
import { ROUTES } from "@/lib/server/api/routes";
import { db } from "@/lib/server/db";
import { homePath, installedPath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { createRun } from "@/lib/server/runs/start-run";
import { createConfidentialProject, everything, idFor, rows } from "./confidential-project";
import { createActor, useDatabase } from "./database";
import { exampleInput } from "./example-input";
import { connect } from "./mcp-client";

useDatabase();

const ALLOWED = {
  view: ["viewer", "labeller", "analyst", "admin"],
  label: ["labeller", "analyst", "admin"],
  tune: ["analyst", "admin"],
  manage: ["admin"],
  "site-admin": [],
};
const OPEN_ROUTES = ["sign-in", "code", "sso", "sso/callback", "sign-out", "join"].map((name) => `api/account/${name}`);

const sourcesIn = (folder: string, holding = /./) =>
  readdirSync(installedPath(folder), { recursive: true })
    .filter((file: string) => /\.[jt]sx?$/.test(file) && !/\.test\.|^generated/.test(file))
    .filter((file: string) => holding.test(readFileSync(installedPath(folder, file), "utf8"))) as string[];

/** Those that only pages and routes call are in no registry. */
const modules = await Promise.all(
  sourcesIn("lib/server", /\boperation\(\{/).map((file) => import(installedPath("lib/server", file))),
);
const everyOperation = modules.flatMap(Object.entries).filter(([, exported]) => exported.needs);
const inProjects = everyOperation.filter(([, { needs }]) => needs !== "signed-in" && needs !== "site-admin");
let projectId: string;

const outcomeOf = (result: Promise<unknown>) =>
  result.then(
    () => "done",
    (error) => error.code ?? error,
  );

async function cookieOf(link: string, email: string): Promise<string> {
  const { credentials } = await acceptLink(link.split("/").pop(), { name: email, email, password: "a long password" });
  return (await signIn(credentials, new Headers())).getSetCookie()[0].split(";")[0];
}

beforeAll(async () => {
  projectId = await createConfidentialProject();
});

describe("every operation", () => {
  test("is refused to a member of another project, to its API key, and to each role that is too low", async () => {
    const { id: otherId } = await operations.createProject(systemActor, { name: "Another" });
    const outsiders: Actor[] = [
      await createActor({ projectId: otherId, role: "admin" }),
      { userId: null, isAdmin: false, key: { projectId: otherId, name: "Key" } },
    ];
    for (const role of ALLOWED.view) {
      const member = await createActor({ projectId, role });
      for (const [name, perform] of everyOperation.filter(([, { needs }]) => needs !== "signed-in")) {
        if (ALLOWED[perform.needs].includes(role)) continue;
        expect(await outcomeOf(perform(member, exampleInput(perform.input, idFor))), `${name} as ${role}`).toBe(
          "forbidden",
        );
      }
    }
    for (const [name, perform] of inProjects) {
      for (const outsider of outsiders) {
        expect(await outcomeOf(perform(outsider, exampleInput(perform.input, idFor))), name).toBe("not-found");
      }
    }
  });

  test("is walked, and only these few are open to whoever is signed in", () => {
    const sources = sourcesIn("lib/server").map((file) => readFileSync(installedPath("lib/server", file), "utf8"));
    expect(everyOperation).toHaveLength(sources.join().match(/\boperation\(\{/g).length);
    expect(everyOperation.flatMap(([name, { needs }]) => (needs === "signed-in" ? name : [])).sort()).toEqual([
      "createProject",
      "getOverview",
      "getOwnAccount",
      "listProjects",
      "loadSampleProject",
    ]);
  });

  test("that exports, approves or deletes is in the audit log", () => {
    const weighty = everyOperation.filter(([name]) => /^(export|download|approve|delete|remove|revoke)/.test(name));
    expect(weighty.flatMap(([name, { audit }]) => (audit ? [] : name))).toEqual([]);
  });

  test("is open to each role that is high enough", async () => {
    for (const role of ALLOWED.view) {
      const { id: ownId } = await operations.createProject(systemActor, { name: "Own" });
      const member = await createActor({ projectId: ownId, role });
      for (const [name, perform] of inProjects.filter(([, { needs }]) => ALLOWED[needs].includes(role))) {
        // Given nothing but the project, one that wants more gets as far as checking its input.
        const outcome = name === "deleteProject" || (await outcomeOf(perform(member, { projectId: ownId })));
        expect(outcome, `${name} as ${role}`).not.toBe("forbidden");
      }
    }
  });

  test("that takes an address for the server to call is for admins of the installation, or checks the address", () => {
    const takesAddress = (input) =>
      /"format":"uri"|"\w*(url|Url|host|Host)":/.test(
        JSON.stringify(z.toJSONSchema(input, { io: "input", unrepresentable: "any" })),
      );
    const others = everyOperation.filter(([, { input, needs }]) => takesAddress(input) && needs !== "site-admin");
    expect(others.map(([name]) => name)).toEqual(["addConnection"]);
    expect(takesAddress(configSchema)).toBe(false);
  });

  test("that a viewer may call changes nothing", async () => {
    const viewer = await createActor({ projectId, role: "viewer" });
    const before = await everything();
    for (const [name, perform] of inProjects.filter(([, { needs }]) => needs === "view")) {
      expect(await outcomeOf(perform(viewer, exampleInput(perform.input, idFor))), name).not.toBe("forbidden");
      expect((await everything()) === before, `${name} changed the database`).toBe(true);
    }
  });

  test("neither shows nor changes a project's rows when their ids are given under another project", async () => {
    const secrets = ["Confidential", "eval-", "test-"];
    const theirs = (await everything()).split("\n");
    for (const [name, perform] of everyOperation.filter(
      ([name, { needs }]) => needs !== "site-admin" && name !== "loadSampleProject",
    )) {
      const { id: ownId } = await operations.createProject(systemActor, { name: "Own" });
      const intruder = await createActor({ projectId: ownId, role: "admin" });
      const input = exampleInput(perform.input, (key) => (key === "projectId" ? ownId : idFor(key)));
      const answer = JSON.stringify((await perform(intruder, input).catch((error) => error.message)) ?? null);
      expect(
        secrets.filter((secret) => answer.includes(secret)),
        `${name} answered ${answer}`,
      ).toEqual([]);
      if (perform.needs === "view") continue;
      const now = new Set((await everything()).split("\n"));
      expect(
        theirs.filter((row) => !now.delete(row)),
        `${name} changed rows`,
      ).toEqual([]);
      expect(
        [...now].filter((row) => Object.values(rows).some((id) => row.includes(id))),
        `${name} added rows`,
      ).toEqual([]);
    }
  });

  test("leaves in the audit log no name of a document, and nothing that was typed about one", async () => {
    const events = await db().auditEvent.findMany({ select: { action: true, details: true } });
    expect(events.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["Viewed a document", "Approved a config"]),
    );
    expect(JSON.stringify(events)).not.toMatch(/Confidential|eval-|test-/);
  });
});

describe("every route", () => {
  const folders = readdirSync(installedPath("app"), { recursive: true })
    .filter((file: string) => file.endsWith("/route.ts"))
    .map((file: string) => file.slice(0, -"/route.ts".length))
    .filter((folder) => !OPEN_ROUTES.includes(folder));

  async function statusesOf(folder: string, cookie = "", ownId = projectId): Promise<number[]> {
    const names = [...folder.matchAll(/\[(\w+)\]/g)].map(([, name]) => name);
    const params = Object.fromEntries(names.map((name) => [name, name === "projectId" ? ownId : (idFor(name) ?? "1")]));
    const handlers = Object.entries(await import(installedPath("app", folder, "route.ts"))).filter(([name]) =>
      /^[A-Z]+$/.test(name),
    );
    return Promise.all(
      handlers.map(async ([method, handle]) => {
        const request = new Request("http://localhost/?name=a.pdf", {
          method,
          headers: { cookie },
          body: method === "GET" ? undefined : "{}",
        });
        return (await handle(request, { params: Promise.resolve(params) })).status;
      }),
    );
  }

  test("is walked, here or by the browser tests, and there are no server actions", () => {
    const served = sourcesIn("app").filter((file) => /(^|\/)(route|page|default)\.\w+$/.test(file));
    expect(served.filter((file) => !/^\(app\).*\/page\.tsx$|\/route\.ts$/.test(file)).sort()).toEqual([
      "(account)/join/[token]/page.tsx",
      "(account)/sign-in/page.tsx",
    ]);
    expect(folders.filter((folder) => !folder.includes("[projectId]")).sort()).toEqual([
      "api/account/codes",
      "api/account/password",
      "api/account/sso/connect",
      "api/audit",
      "api/call/[name]",
      "api/v1/[[...path]]",
    ]);
    expect(["app", "components", "lib"].flatMap((folder) => sourcesIn(folder, /["']use server["']/))).toEqual([]);
  });

  test.each(folders)("%s is refused to anyone who is signed out", async (folder) => {
    expect(new Set(await statusesOf(folder))).toEqual(new Set([401]));
  });

  test("of a project is hidden from a member of another, under either project's id", async () => {
    const { id: ownId } = await operations.createProject(systemActor, { name: "Own" });
    const cookie = await cookieOf(
      await createLink({ purpose: "invitation", projectId: ownId, role: "admin" }),
      "a@example.com",
    );
    for (const folder of folders.filter((folder) => folder.includes("[projectId]"))) {
      expect(new Set(await statusesOf(folder, cookie)), folder).toEqual(new Set([404]));
      if (!/\[projectId\].*Id\]/.test(folder)) continue;
      expect(new Set(await statusesOf(folder, cookie, ownId)), `${folder} under another project`).toEqual(
        new Set([404]),
      );
    }
  });

  test("changes nothing for a viewer", async () => {
    const cookie = await cookieOf(
      await createLink({ purpose: "invitation", projectId, role: "viewer" }),
      "b@example.com",
    );
    const before = await everything();
    for (const folder of folders.filter((folder) => folder.includes("[projectId]"))) {
      expect(Math.max(...(await statusesOf(folder, cookie))), folder).toBeLessThan(500);
      expect((await everything()) === before, `${folder} changed the database`).toBe(true);
    }
  });

  test("that takes files is refused to a viewer, and every route is open to each higher role", async () => {
    for (const role of ALLOWED.view) {
      const link = await createLink({ purpose: "invitation", projectId, role });
      const cookie = await cookieOf(link, `${role}@example.com`);
      for (const folder of folders.filter((folder) => folder.includes("[projectId]"))) {
        const refusals = (await statusesOf(folder, cookie)).filter((status) => [401, 403].includes(status));
        expect(refusals, `${folder} as ${role}`).toEqual(role === "viewer" && folder.endsWith("/files") ? [403] : []);
      }
    }
  });
});

test("every endpoint of the REST API needs a live key, and shows nothing to that of another project", async () => {
  const { GET: handle } = await import("@/app/api/v1/[[...path]]/route");
  const { id: otherId } = await operations.createProject(systemActor, { name: "Another" });
  const { key: foreign } = await operations.createApiKey(systemActor, { projectId: otherId, name: "Foreign" });
  const { key: revoked } = await operations.createApiKey(systemActor, { projectId, name: "Revoked" });
  const { id: keyId } = await db().apiKey.findFirstOrThrow({ where: { name: "Revoked" } });
  await operations.revokeApiKey(systemActor, { projectId, keyId });
  const cookie = await cookieOf(await createLink({ purpose: "invitation", projectId, role: "admin" }), "c@example.com");

  for (const { method, path: template } of ROUTES) {
    const path = template.replace("{id}", template.startsWith("/documents") ? rows.job : rows.batch);
    const send = (headers: Record<string, string>) =>
      handle(new Request(`http://localhost/api/v1${path}`, { method, headers }), {
        params: Promise.resolve({ path: path.split("/").slice(1) }),
      });
    for (const headers of [{}, { cookie }, { authorization: `Bearer ${revoked}` }]) {
      expect((await send(headers)).status, `${method} ${template}`).toBe(401);
    }
    const answer = await send({ authorization: `Bearer ${foreign}` });
    expect(
      template.includes("{id}") ? [404] : method === "get" ? [200, 409] : [400, 409],
      `${method} ${template}`,
    ).toContain(answer.status);
    expect(await answer.text()).not.toContain("Confidential");
  }
  expect(await db().batch.count({ where: { id: rows.batch } })).toBe(1);
});

test("every MCP tool serves the project's analysts and admins, and no one else", async () => {
  const { id: otherId } = await operations.createProject(systemActor, { name: "Another" });
  const { number } = await createRun(systemActor, {
    projectId,
    brief: { optimizer: "outside", agent: { searchFirst: false } },
  });
  const given = { start_run: { project: projectId }, open_run: { project: projectId, run: number } };
  const refused = {
    "no one": { userId: null, isAdmin: false },
    "a member of another project": await createActor({ projectId: otherId }),
    viewer: await createActor({ projectId, role: "viewer" }),
    labeller: await createActor({ projectId, role: "labeller" }),
  };
  const before = await everything();
  for (const [who, actor] of Object.entries(refused)) {
    const { client, use } = await connect(actor, { source: true });
    for (const { name } of (await client.listTools()).tools) {
      const answer = await use([name, given[name] ?? {}]);
      if (name === "list_projects") expect(answer.includes("Confidential"), who).toBe(ALLOWED.view.includes(who));
      else
        expect(answer, `${name} as ${who}`).toMatch(
          /^Refused: (No run is open|No call has|This project does not|Your role)/,
        );
    }
    expect(await use(["start_run", { folder: homePath("sample") }])).toContain("Refused: Only an admin");
  }
  expect((await everything()) === before).toBe(true);

  for (const role of ALLOWED.tune) {
    const { use, leave } = await connect(await createActor({ projectId, role }));
    expect(await use(["open_run", given.open_run]), role).not.toContain("Refused");
    expect(await use(["overview"]), role).not.toContain("Refused");
    await leave();
  }
});
