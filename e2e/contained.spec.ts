// One server, with a small heap in each process and thread, and every connection that they make noted.
import { once } from "node:events";
import { mkdir, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { request as send } from "node:http";
import path from "node:path";
import { type APIRequestContext, request, test } from "@playwright/test";
import { ensureCode, ensureWebApp } from "@/bin/build.js";
import { pdfSaying } from "@/test/awkward-files";
import { startModelServer } from "@/test/model-server";
import { doctune, processesOf, type Server, startServer } from "@/test/server";
import * as sized from "@/test/sized-files";
import { type Call, callAs, expect, join, temporaryHome } from "./fixtures";
import { projectWith } from "./reviewing";

const REQUESTS_A_MINUTE = 20;
let home: string,
  server: Server,
  client: APIRequestContext,
  call: Call,
  projectId: string,
  documentId: string,
  configId: string;
let env: Record<string, string>;
let model: Awaited<ReturnType<typeof startModelServer>>;

const newKey = async () => ({ authorization: `Bearer ${(await call("createApiKey", { projectId, name: "A" })).key}` });

test.beforeAll(async () => {
  test.setTimeout(600_000);
  await ensureCode();
  await ensureWebApp();
  home = await temporaryHome();
  env = {
    NODE_OPTIONS: `--max-old-space-size=256 --require "${path.resolve("test/note-connections.cjs")}"`,
    CONNECTIONS_FILE: path.join(home, "connections"),
    DOCTUNE_REQUESTS_A_MINUTE: String(REQUESTS_A_MINUTE),
    DOCTUNE_LOG_LEVEL: "warn",
  };
  model = await startModelServer(() => ({ json: { order: "48213" } }));
  server = await startServer(home, ["--no-sample"], env);
  client = await request.newContext({ baseURL: server.url, timeout: 120_000 });
  call = callAs(client);
  await join(client, server.adminLink, "Admin");
  const files = {
    "a.heic": await readFile("test/files/photo.heic"),
    "b.pdf": pdfSaying("Order number 48213"),
    "a.json": { order: "48213" },
    "b.json": { order: "48213" },
  };
  [{ projectId, documentId }] = (await projectWith({ request: client } as never, files)).documents;

  const { key, ...settings } = model.endpoint({ models: [{ name: "gpt-4o-mini" }] });
  await call("saveEndpoint", { settings, key });
  const schema = { task: "extraction", fields: [{ id: "order", name: "order", kind: "text" }] };
  const extract = { method: "model", model: { name: "gpt-4o-mini", input: "text" } };
  const yaml = JSON.stringify({ schema, read: { ocr: "tesseract" }, extract });
  ({ id: configId } = await call("createConfig", { projectId, yaml }));
  await expect.poll(async () => (await call("listConfigs", { projectId }))[0].figure?.accuracy).toBe(1);
  await call("approveConfig", { projectId, configId, seen: 0, note: "For the test" });
});

test.afterAll(async () => {
  await model.close();
  await server.stop();
  await rm(home, { recursive: true, force: true });
});

test("with both OCR engines and a model at work, nothing is called but the database and the admin's endpoint", async ({
  browser,
}) => {
  expect(await call("getWords", { projectId, documentId })).toHaveLength(3);

  const page = await browser.newPage({ storageState: await client.storageState() });
  const origins = new Set<string>();
  page.on("request", (each) => origins.add(new URL(each.url()).origin));
  for (const address of ["", `/review?document=${documentId}`, `/configs/${configId}`, "/process/api"])
    await page.goto(`${server.url}/projects/${projectId}${address}`);
  await page.close();
  expect(origins).toEqual(new Set([server.url]));

  const database = (await readFile(path.join(home, "postgres/data/postmaster.pid"), "utf8")).split("\n")[3];
  expect(new Set((await readFile(env.CONNECTIONS_FILE, "utf8")).trim().split("\n"))).toEqual(
    new Set([
      ...["doctune.js", "cli.js", "web.js", "thread"].map((name) => `started ${name}`),
      `to 127.0.0.1:${database}`,
      `to ${new URL(model.endpoint().url).host}`,
    ]),
  );
});

test("past each limit there is a refusal that names it, and no process dies", async () => {
  const before = processesOf(server);
  const headers = await newKey();
  const files = {
    "large.pdf": [sized.pdfOfMegabytes(200), "limit of 200 MB"],
    "long.pdf": [pdfSaying("Order", 5001), "the limit is 5000"],
    "wide.png": [await sized.imageOfMegapixels(151), "the limit is 150 megapixels"],
    "expands.zip": [await sized.zipOfMegabytes(5, 2 ** 31), "unpacks to more than 8 GB"],
    "understated.zip": [await sized.zipOfMegabytes(1, 1000), "damaged"],
  } as const;
  for (const [name, [body, limit]] of Object.entries(files)) {
    const answer = await fetch(`${server.url}/api/v1/documents?name=${name}`, { method: "POST", headers, body });
    expect((await answer.json()).error, name).toContain(limit);
  }

  const ids = { projectId, importId: (await call("startImport", { projectId })).id };
  const imported = {
    ...files,
    "a.json": [sized.jsonOfDepth(1e6), "nested more than 100 deep"],
    "schema.json": [sized.jsonOfValues(1e7), "more than 2,000,000 values"],
    "labels.csv": ["\n".repeat(2e7), "more than 200,000 rows"],
  };
  const said: string[] = [];
  for (const [name, [data]] of Object.entries(imported)) {
    const address = `/api/projects/${projectId}/imports/${ids.importId}/files?name=${name}`;
    const answer = await client.put(address, { data });
    if (!answer.ok()) said.push(`${name}: ${await answer.text()}`);
  }
  await call("submitImport", ids);
  await expect.poll(async () => (await call("getImport", ids)).status).toBe("finished");
  said.push(...(await call("getImport", ids)).files.map(({ name, message }) => `${name}: ${message}`));
  for (const [name, [, limit]] of Object.entries(imported))
    expect(said.find((line) => line.startsWith(name))).toContain(limit);

  for (const [data, limit] of [
    [sized.jsonOfDepth(1e6), "nested more than 100 deep"],
    [sized.jsonOfValues(2e7), "more than 2,000,000 values"],
    [" ".repeat(33 * 2 ** 20), "larger than 32 MB"],
    [JSON.stringify({ projectId, yaml: sized.yamlOfNestedAliases(20) }), "more than 5,000,000 characters"],
    [JSON.stringify({ projectId, yaml: sized.yamlOfDepth(5000) }), "nested more than 100 deep"],
  ]) {
    const answer = await client.post("/api/call/createConfig", { data: Buffer.from(data) });
    expect([answer.status(), await answer.text()]).toEqual([413, expect.stringContaining(limit)]);
  }
  expect(processesOf(server)).toEqual(before);

  const large = path.join(home, "large.pdf");
  await writeFile(large, "%PDF-");
  await truncate(large, 2 ** 36);
  expect((await doctune(home, ["read", large, "--out", home], env)).stderr).toContain("limit of 200 MB");
});

test("a key that asks too often is told how long to wait, and other keys go on", async () => {
  const ask = (headers) => fetch(`${server.url}/api/v1/config`, { headers });
  const headers = await newKey();
  const answers = await Promise.all(Array.from({ length: REQUESTS_A_MINUTE + 1 }, () => ask(headers)));
  const refused = answers.filter(({ ok }) => !ok);
  expect(refused.map(({ status }) => status)).toEqual([429]);
  expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await ask(await newKey())).status).toBe(200);
});

test("a client that hangs up is not logged as a fault", async () => {
  const { id: importId } = await call("startImport", { projectId });
  const cookie = (await client.storageState()).cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
  const logged = server.log().length;
  for (const [method, address] of [
    ["POST", "/api/call/createProject"],
    ["PUT", `/api/projects/${projectId}/imports/${importId}/files?name=a.pdf`],
    ["POST", "/api/v1/documents"],
  ]) {
    const headers = { cookie, ...(await newKey()), "content-length": 2 ** 25 };
    const sending = send(server.url + address, { method, headers });
    // More than a connection holds, so the server is reading by the time that it has gone.
    await new Promise((resolve) => sending.write(Buffer.alloc(2 ** 24), resolve));
    await once(sending.destroy(), "error");
  }
  await call("listProjects", {});
  expect(server.log().slice(logged)).toBe("");
});

test("a fault of the machine goes to the log, and members get none of its paths", async () => {
  const bytes = pdfSaying("Order number 1");
  const { id: importId } = await call("startImport", { projectId });
  const upload = () => client.put(`/api/projects/${projectId}/imports/${importId}/files?name=b.pdf`, { data: bytes });
  await upload();
  await rm(path.join(home, "imports", importId), { recursive: true });
  await writeFile(path.join(home, "imports", importId), "in the way");
  const told = [await (await upload()).text()];
  await rm(path.join(home, "imports", importId));
  await mkdir(path.join(home, "imports", importId));
  await call("submitImport", { projectId, importId });
  await expect.poll(async () => (await call("getImport", { projectId, importId })).status).toBe("failed");
  told.push(...(await call("getImport", { projectId, importId })).notes);

  for (const message of told) expect(message).toContain("Its log has the cause");
  expect(told.join()).not.toContain(home);
  expect(server.log()).toContain(path.join(home, "imports", importId));
});
