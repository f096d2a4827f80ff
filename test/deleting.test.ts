import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { getConfig } from "@/lib/server/configs/get-config";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFiles } from "@/lib/server/imports/import-files";
import { removeLeftovers } from "@/lib/server/leftovers";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { hasLocalCopy, putFile } from "@/lib/server/storage";
import { fileSweeper, letGoOfFiles } from "@/lib/server/store/unused-files";
import { startWorkers } from "@/worker/processors";
import { edit, FINISH, turn } from "./agent-project";
import { useDatabase } from "./database";
import { type Script, startModelServer } from "./model-server";
import { evaluated, type OrdersProject, ordersProject, readOrder, until } from "./orders-project";
import { filesWithSecret, SECRET, tablesWithSecret, writeSecretOrders } from "./traces";

useDatabase();

let project: OrdersProject;
let folder: string, hash: string, projectId: string, secretId: string, admin: Actor, stopWorkers: () => Promise<void>;

const as: OrdersProject["as"] = (name, input) => project.as(name, input);
const deleteSecret = () => as("deleteDocuments", { documentIds: [secretId] });
const secretFile = (ending: string) => path.join(folder, "eval", `${SECRET}-0.${ending}`);

const traces = async () => ({
  tables: await tablesWithSecret(process.env.DATABASE_URL),
  files: await filesWithSecret(homePath(), hash),
});

async function serve(script: Script) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const { key, ...settings } = server.endpoint();
  await db().endpoint.deleteMany();
  await operations.saveEndpoint(systemActor, { settings, key });
  return server;
}

async function tunedConfig(): Promise<string> {
  const { id: runId } = await createRun(admin, { projectId, brief: { iterations: 1 } });
  await executeRun(runId);
  return (await db().iteration.findFirstOrThrow({ where: { runId, number: 1, kept: true } })).configId;
}

const processed = async (vendor: string) => (await (await project.send(1, vendor)).done())[0];

beforeAll(async () => {
  folder = path.join(await mkdtemp(path.join(tmpdir(), "doctune-deleting-")), "orders");
  hash = await writeSecretOrders(folder);
  stopWorkers = startWorkers(["process", "evaluation", "import"]);
});

beforeEach(async () => {
  project = await ordersProject(folder);
  ({ projectId, admin } = project);
  ({ id: secretId } = await db().document.findFirstOrThrow({ where: { projectId, hash } }));
});

afterEach(async () => {
  await evaluated();
  await as("deleteProject");
});

afterAll(async () => {
  await stopWorkers();
  await rm(path.dirname(folder), { recursive: true });
});

test("nothing of a deleted document is left in the database, storage or caches, and the live config goes on", async () => {
  const importId = await project.upload(`${SECRET}-again.pdf`, await readFile(secretFile("pdf")));
  await until(async () => (await as("getImport", { importId })).status === "finished");
  await db().document.update({ where: { id: secretId }, data: { segment: `${SECRET} Holdings` } });

  const learned = await tunedConfig();
  const turns = [
    { text: `I will look at ${SECRET}.`, ...turn(["read_document", { document: hash.slice(0, 8), find: SECRET }]) },
    turn(
      ["write_log", { text: `Stamps hold the code. One is from ${SECRET} Holdings.` }],
      ["ask_expert", { question: `Is ${SECRET} Holdings a vendor?` }],
      ...edit(`Ask about ${SECRET} Holdings`, {
        extract: { model: { name: "scripted" }, fields: { vendor: { method: "model" } } },
      }),
    ),
    { status: 402 },
  ];
  const { requests } = await serve((request) => (request.body.tools ? turns.shift() : readOrder(request)));
  const brief = { optimizer: "agent" as const, models: ["scripted"], agent: { searchFirst: false } };
  const { id: runId } = await createRun(admin, { projectId, brief });
  await executeRun(runId);
  expect(await as("getRun", { runId })).toMatchObject({ status: "paused" });

  const model = { name: "scripted", examples: { documents: [hash.slice(0, 8)] } };
  const fewShot = await project.writeConfig({ method: "model", model });
  await evaluated();
  await project.approve(fewShot);
  await processed("Larch");
  expect(requests.at(-1).text).toContain(SECRET);
  await project.approve(learned);
  await processed("Larch");

  const before = await traces();
  expect(before.tables).toEqual(
    expect.arrayContaining([
      "CachedAnswer",
      "Config",
      "Evaluation",
      "ImportFile",
      "Iteration",
      "Prediction",
      "Question",
      "RunEntry",
      "RunMessage",
    ]),
  );
  expect(before.files.filter((name) => !name.includes(hash)).length, "learned files").toBeGreaterThan(1);
  await deleteSecret();
  expect(await traces()).toEqual({ tables: [], files: [] });

  expect(await processed("Maple")).toMatchObject({
    values: { vendor: "Maple Holdings", code: expect.stringMatching(/^K731/) },
  });
  await evaluated();
  const config = await getConfig(admin, { projectId, configId: learned });
  expect(config).toMatchObject({ forgotten: 1, mustRelearn: false, failure: null });
  expect(config.figures[0]).toMatchObject({ snapshot: 2, measure: "test", accuracy: 1 });

  await as("rollBack", { seen: 2 });
  expect(await processed("Nettle")).toMatchObject({ values: { vendor: "Nettle Holdings" } });
  expect(requests.at(-1).text).not.toContain(SECRET);

  turns.push(turn(FINISH));
  const asked = requests.length;
  await db().run.update({ where: { id: runId }, data: { status: "queued" } });
  await executeRun(runId);
  const run = await as("getRun", { runId });
  expect(run).toMatchObject({ status: "finished" });
  expect(run.agent.notes[0].text).toBe("Stamps hold the code. [Removed with a deleted document.]");
  expect(JSON.stringify(requests.slice(asked))).not.toContain(SECRET);
  expect(await traces()).toEqual({ tables: [], files: [] });
});

test("every row that must name a document is deleted with it by Postgres", async () => {
  const tables = await db().$queryRaw<{ name: string; cascades: boolean }[]>`
    SELECT attrelid::regclass::text AS name,
      EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND attnum = ANY(conkey) AND confdeltype = 'c') AS cascades
    FROM pg_attribute JOIN pg_class ON oid = attrelid WHERE attname = 'documentId' AND attnotnull AND relkind = 'r'`;
  expect(tables).toContainEqual({ name: '"Prediction"', cascades: true });
  expect(tables.filter(({ cascades }) => !cascades)).toEqual([]);
});

test("rows that outlive a document lose the sentences that quote it, and keep the rest", async () => {
  const configId = await tunedConfig();
  await project.approve(configId);
  const { id: runId, snapshotId } = await db().run.findFirstOrThrow({ where: { projectId } });
  const text = `It went wrong. See ${SECRET} Holdings.`;
  await db().run.update({ where: { id: runId }, data: { message: text } });
  await db().evaluationRequest.create({ data: { configId, snapshotId, failure: text } });
  const check = { name: "Segments", outcome: "passed" };
  await db().approval.updateMany({ where: { projectId }, data: { checks: [{ ...check, detail: text }] } });
  await deleteSecret();
  expect((await traces()).tables).toEqual([]);
  const detail = "It went wrong. [Removed with a deleted document.]";
  expect(await as("listApprovals")).toMatchObject([{ checks: [{ ...check, detail }] }]);
});

test("a run that has the document in hand stores nothing of it, and goes on without it", async () => {
  const learn = edit("Learn", { extract: { method: "learned" } });
  const { requests } = await serve(async (_, index) => {
    if (index === 0) return turn(["read_document", { document: hash.slice(0, 8) }]);
    if (index > 1) return turn(...learn, FINISH);
    await deleteSecret();
    return turn(["write_log", { text: `${SECRET} Holdings is one.` }], ...learn);
  });
  const brief = { optimizer: "agent" as const, agent: { searchFirst: false } };
  const { id: runId } = await createRun(admin, { projectId, brief });
  await executeRun(runId);
  expect(requests.map(({ text }) => text.includes(SECRET))).toEqual([false, true, false]);
  expect(await as("getRun", { runId })).toMatchObject({
    status: "finished",
    iterations: [{}, { kept: true, measuredOn: 7 }],
  });
  expect(await traces()).toEqual({ tables: [], files: [] });
});

test("an evaluation that has the document in hand ends without it", async () => {
  await serve(async (request, index) => {
    if (index === 0) await deleteSecret();
    return readOrder(request);
  });
  const extract = { method: "learned", model: { name: "scripted" }, fields: { code: { method: "model" } } };
  const configId = await project.writeConfig(extract);
  await evaluated();
  expect(await getConfig(admin, { projectId, configId })).toMatchObject({
    failure: null,
    forgotten: 0,
    figures: [{}, {}],
  });
  expect(await traces()).toEqual({ tables: [], files: [] });
});

test("a tuning document that is deleted and comes back as a test document tests nothing that was tuned on it", async () => {
  const configId = await tunedConfig();
  await deleteSecret();
  await importFiles(
    ["pdf", "json"].map((ending) => ({ name: `test/back.${ending}`, path: secretFile(ending) })),
    { projectId },
  );
  await fileSweeper()();
  expect(hasLocalCopy(hash)).toBe(true);
  await as("evaluateConfig", { configId });
  await evaluated();
  expect((await getConfig(admin, { projectId, configId })).failure).toContain("learned from 1 document");
  await expect(createRun(admin, { projectId, startConfigId: configId })).rejects.toThrow("tuned on 1 document");
});

test("a deletion that would leave the live config less than half of its documents deletes nothing", async () => {
  const configId = await tunedConfig();
  await project.approve(configId);
  const documentIds = (await db().document.findMany({ where: { projectId, split: "eval" } })).map(({ id }) => id);
  await expect(as("deleteDocuments", { documentIds: documentIds.slice(3) })).rejects.toThrow("left with 3 of the 8");
  expect(await db().document.count({ where: { projectId } })).toBe(10);
  expect(await getConfig(admin, { projectId, configId })).toMatchObject({ forgotten: 0 });

  await as("rollBack", { seen: 1 });
  await as("deleteDocuments", { documentIds });
  await expect(project.approve(configId)).rejects.toThrow("all that it learned from has been deleted");
});

test("a removal that a crash cut short is finished by a sweep, which spares what is in use or stored again", async () => {
  const [left, again] = await Promise.all(["left", "again"].map((text) => putFile(Buffer.from(text))));
  await letGoOfFiles(db(), [left.hash, again.hash, hash]);
  await putFile(Buffer.from("again"));
  await fileSweeper()();
  expect([left.hash, again.hash, hash].map(hasLocalCopy)).toEqual([false, true, true]);
});

test("copies that a crash left half-way go once they are old, and uploads that still wait stay", async () => {
  const { id: importId } = await as("startImport");
  const old = [homePath("files/incoming/cut"), homePath("imports/spent"), homePath("imports", importId)];
  const all = [...old, homePath("imports/arriving")];
  for (const each of all) await mkdir(each, { recursive: true });
  for (const each of old) await utimes(each, 0, 0);
  await removeLeftovers();
  expect(all.map(existsSync)).toEqual([false, false, true, true]);
});
