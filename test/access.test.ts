// Walks the registry of operations and the files under app/, so that whatever is added later is walked too.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { acceptLink } from "@/lib/server/accounts/accept-link";
import { createLink } from "@/lib/server/accounts/links";
import { signIn } from "@/lib/server/accounts/sign-in";
import { db } from "@/lib/server/db";
import { homePath, installedPath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { jobProcessor } from "@/lib/server/processing/execute-job";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { createActor, useDatabase } from "./database";
import { exampleInput } from "./example-input";
import { writeSmallSample } from "./small-sample";

useDatabase();

const ALLOWED = {
  view: ["viewer", "labeller", "analyst", "admin"],
  label: ["labeller", "analyst", "admin"],
  tune: ["analyst", "admin"],
  manage: ["admin"],
  "site-admin": [],
};
const OPEN_ROUTES = ["api/account/sign-in", "api/account/sign-out", "api/account/join"];

/** The table that a name such as `baselineId` or `documentIds` points into. */
const TABLES = {
  invitation: "link",
  key: "apiKey",
  after: "job",
  baseline: "config",
  parent: "config",
  from: "snapshot",
  to: "snapshot",
};

const everyOperation = Object.entries(operations);
const inProjects = everyOperation.filter(([, { needs }]) => needs !== "signed-in" && needs !== "site-admin");
const rows: Record<string, string> = {};
let projectId: string;

function idFor(name: string): string | undefined {
  const last = /[A-Z]?[a-z]+(?=Ids?$)/.exec(name)?.[0].toLowerCase() ?? name;
  return /Ids?$/.test(name) || ["after", "document"].includes(name) ? rows[TABLES[last] ?? last] : undefined;
}

/** Leaves out sessions, and what is remembered from reading pages, since looking alone adds to those. */
async function everything(): Promise<string> {
  const tables = await db().$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(Session|Known)'`;
  const dumps = tables.map(({ name }) =>
    db().$queryRawUnsafe(`SELECT '${name} ' || to_jsonb(t)::text AS row FROM "${name}" t`),
  );
  return (await Promise.all(dumps))
    .flat()
    .map(({ row }) => row)
    .sort()
    .join("\n");
}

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
  await writeSmallSample(homePath("sample"), { eval: 4, test: 2 });
  ({ id: projectId } = await operations.createProject(systemActor, { name: "Confidential" }));
  const owner = await createActor({ projectId, role: "admin" });
  await importFolder(homePath("sample"), { projectId });
  await executeRun((await createRun(owner, { projectId, brief: { iterations: 1 } })).id);
  const config = await db().config.findFirstOrThrow({ orderBy: { number: "desc" } });
  await operations.approveConfig(owner, { projectId, configId: config.id, seen: 0, note: "Confidential" });
  async function* files() {
    const bytes = await readFile(
      homePath(
        "sample/eval",
        readdirSync(homePath("sample/eval")).find((name) => name.endsWith(".pdf")),
      ),
    );
    yield { name: "Confidential.pdf", content: ReadableStream.from([bytes]) };
  }
  await submitBatch(owner, { projectId, files: files() });
  for (const payload of await jobProcessor.unfinished()) await jobProcessor.process(payload);
  await operations.createApiKey(owner, { projectId, name: "Confidential" });
  await operations.inviteMember(owner, { projectId, role: "viewer" });
  await operations.askQuestion(owner, { projectId, text: "Confidential?" });
  await operations.startImport(owner, { projectId });
  for (const table of [
    "project",
    "user",
    "document",
    "snapshot",
    "config",
    "evaluation",
    "run",
    "batch",
    "job",
    "apiKey",
    "link",
    "question",
    "import",
  ]) {
    rows[table] = (await db()[table].findFirstOrThrow()).id;
  }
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
});
