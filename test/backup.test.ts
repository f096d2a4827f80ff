import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { difference, mapValues, omit, omitBy, pickBy } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ensureCode } from "@/bin/build.js";
import { hashBytes } from "@/lib/hash";
import { restoreBackup } from "@/lib/server/backups/restore-backup";
import { writeBackup } from "@/lib/server/backups/write-backup";
import { knownMigrations, sqlOfMigration } from "@/lib/server/database/migrate";
import { withDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import { zipOf } from "@/lib/server/http/download";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { getBytes } from "@/lib/server/storage";
import { loadFittedConfig } from "@/lib/server/store/configs";
import { startWorkers } from "@/worker/processors";
import { edit, FINISH, turn } from "./agent-project";
import { startModelServer } from "./model-server";
import { evaluated, type OrdersProject, ordersProject, readOrder } from "./orders-project";
import { doctune } from "./server";
import { writeSecretOrders } from "./traces";

let folder: string, projectId: string, everything: Rows, ofProject: Rows, files: string[];
const at = (name: string) => path.join(folder, name);
const moveTo = (home: string) => Object.assign(process.env, { DOCTUNE_HOME: at(home) });

type Rows = Record<string, string[]>;

/** What only running processes need, and the ways in and to models, which do not travel with a project. */
const PASSING = ["_prisma_migrations", "Session", "Verification", "Link", "EndpointCall", "LooseFile", "DocumentLease"];
const WAYS_IN = ["Member", "ApiKey", "ModelAccess"];

/** Every row of every table that has any. Numbers that only give an order are left out, and with `nameless` people too. */
async function rows({ nameless = false } = {}): Promise<Rows> {
  const tables = await db().$queryRaw<
    { name: string }[]
  >`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'`;
  const all: Rows = {};
  for (const { name } of tables.filter(({ name }) => !PASSING.includes(name))) {
    const found = await db().$queryRawUnsafe<{ row: Record<string, unknown> }[]>(
      `SELECT to_jsonb(t) AS row FROM "${name}" t`,
    );
    const isLeftOut = (value: unknown, key: string) =>
      (key === "id" && typeof value === "number") || (nameless && /^(user|maker|author|asker|answerer)Id$/.test(key));
    if (found.length > 0) all[name] = found.map(({ row }) => JSON.stringify(omitBy(row, isLeftOut))).sort();
  }
  return all;
}

const without = (all: Rows, others: Rows): Rows =>
  pickBy(
    mapValues(all, (list, name) => difference(list, others[name] ?? [])),
    (list) => list.length > 0,
  );

/** The hashes of the project's documents, of its batches' and of what its configs have learned, each read from storage. */
async function filesRead(): Promise<string[]> {
  const where = { projectId };
  const named = [...(await db().document.findMany({ where })), ...(await db().job.findMany({ where }))];
  const hashes = await Promise.all(named.map(async ({ hash }) => hashBytes(await getBytes(hash))));
  for (const { id } of await db().config.findMany({ where }))
    hashes.push(...(await loadFittedConfig(projectId, id)).files.keys());
  return hashes.sort();
}

/** Has the project used in every way that leaves something behind. */
async function useProject({ as, admin, ...project }: OrdersProject) {
  const model = await startModelServer((request) =>
    request.body.tools
      ? turn(["write_log", { text: "Noted." }], ...edit("Learn", { extract: { method: "learned" } }), FINISH)
      : readOrder(request),
  );
  const { key, ...settings } = model.endpoint();
  await operations.saveEndpoint(systemActor, { settings, key });
  await as("createApiKey", { name: "Key" });
  const { id: documentId, label } = await db().document.findFirstOrThrow({ where: { projectId } });
  const [place, before] = Object.entries(label)[0];
  await as("saveLabel", { documentId, changes: [{ place, before, after: { ...before, value: "Edited" } }] });
  await as("setSegment", { documentIds: [documentId], segment: "Odd" });
  await as("askQuestion", { documentId, text: "Is it?" });
  await executeRun(
    (await createRun(admin, { projectId, brief: { optimizer: "agent", agent: { searchFirst: false } } })).id,
  );
  await db().skill.create({ data: { projectId, name: "own", text: "A skill", approved: false } });

  const stop = startWorkers(["evaluation", "process"]);
  const configId = await project.writeConfig({ method: "model", model: { name: "scripted" } });
  await evaluated();
  await project.approve(configId);
  await (await project.send()).done();
  await stop();
  model.close();
}

const counts = async () => ({
  projects: await db().project.count(),
  users: await db().user.count(),
  keys: await db().apiKey.count(),
});

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), "doctune-backup-"));
  await ensureCode();
  await writeSecretOrders(at("orders"));
  moveTo("original");
  await withDatabase(async () => {
    await operations.createProject(systemActor, { name: "Another" });
    const project = await ordersProject(at("orders"));
    ({ projectId } = project);
    await db().project.update({ where: { id: projectId }, data: { name: "Bob's\t请求书 \\N" } });
    await useProject(project);
    [everything, files] = [await rows(), await filesRead()];
    await writeBackup(at("all.zip"));
    await writeBackup(at("project.zip"), "Bob's\t请求书 \\N");

    // A project's rows are those that go when it does.
    const before = await rows({ nameless: true });
    await db().project.delete({ where: { id: projectId } });
    ofProject = omit(without(before, await rows({ nameless: true })), WAYS_IN);
  });
});

afterAll(() => rm(folder, { recursive: true, force: true }));

test("a damaged backup restores nothing, a whole one restores everything, and none overwrites", async () => {
  moveTo("restored");
  const bytes = await readFile(at("all.zip"));
  await writeFile(at("cut.zip"), bytes.subarray(0, -100));
  await expect(restoreBackup(at("cut.zip"))).rejects.toThrow(/damaged/);
  await writeFile(
    at("altered.zip"),
    Buffer.from(bytes).fill("a", bytes.indexOf("Another"), bytes.indexOf("Another") + 1),
  );
  await expect(restoreBackup(at("altered.zip"))).rejects.toThrow(/damaged/);

  await restoreBackup(at("all.zip"));
  await withDatabase(async () => {
    expect([await rows(), await filesRead()]).toEqual([everything, files]);
    expect(await counts()).toEqual({ projects: 2, users: 1, keys: 1 });
    await expect(restoreBackup(at("all.zip"))).rejects.toThrow(/never overwrites/);
  });
});

test("a project moves whole into another installation, without its people and keys", async () => {
  moveTo("elsewhere");
  await withDatabase(async () => {
    await operations.createProject(systemActor, { name: "Already here" });
    const before = await rows({ nameless: true });
    await restoreBackup(at("project.zip"));
    expect([without(await rows({ nameless: true }), before), await filesRead()]).toEqual([ofProject, files]);
    expect(Object.keys(ofProject)).toEqual(
      expect.arrayContaining(
        "Document LabelRevision Question Snapshot Config Prediction Run Iteration RunEntry Skill Approval Job Charge CachedAnswer".split(
          " ",
        ),
      ),
    );
    expect(await counts()).toEqual({ projects: 2, users: 0, keys: 0 });
    await expect(restoreBackup(at("project.zip"))).rejects.toThrow(/already here/);
  });
});

test("a backup from a newer DocTune is refused", async () => {
  const manifest = { migrations: [...(await knownMigrations()), "99999999999999_later"], projectId: null, tables: [] };
  await writeFile(at("newer.zip"), zipOf([{ path: "doctune.json", bytes: Buffer.from(JSON.stringify(manifest)) }]));
  await expect(restoreBackup(at("newer.zip"))).rejects.toThrow(/newer DocTune/);
});

test("a backup of the very first tables restores, and a database of a newer DocTune is refused", async () => {
  moveTo("older");
  await withDatabase(
    async () => {
      await db().$executeRaw`INSERT INTO "Project" (id, name, schema) VALUES ('old', 'Old', '{}')`;
      await writeBackup(at("older.zip"));
    },
    { migrations: 1 },
  );
  moveTo("updated");
  await restoreBackup(at("older.zip"));
  await withDatabase(async () => {
    expect(await db().project.findMany({ include: { configs: true, snapshots: true } })).toMatchObject([
      { name: "Old" },
    ]);
    await db().$executeRaw`UPDATE _prisma_migrations SET migration_name = 'later' WHERE migration_name LIKE '%_init'`;
  });
  await expect(withDatabase(async () => {})).rejects.toThrow("last used by a newer DocTune");
});

test("no migration names a schema, which would take it out of the scratch tables of an older backup", async () => {
  for (const name of await knownMigrations()) expect(await sqlOfMigration(name), name).not.toMatch(/\bpublic"?\./);
});

test("a model's reading that had overwritten a region moves beside it, and the page is to be read again", async () => {
  moveTo("overwritten");
  const before = (await knownMigrations()).findIndex((name) => name.endsWith("_conversations"));
  const rows = `
    INSERT INTO "Project" (id, name, schema) VALUES ('p', 'Old', '{}');
    INSERT INTO "Document" (id, "projectId", name, hash, pages, split) VALUES ('d', 'p', 'a.pdf', 'h', 2, 'eval');
    INSERT INTO "KnownPage" VALUES ('d', 1, 'ocr', 0), ('d', 2, 'ocr', 0);
    INSERT INTO "KnownRegion" ("documentId", number, position, type, box, text, confidence, markdown)
      VALUES ('d', 1, 0, 'table', '{"x0": 0}', 'A grid', 1, 'A grid'), ('d', 2, 0, 'text', '{}', 'Terms', 1, NULL);
    INSERT INTO "KnownNote" VALUES ('d', 'parse p1r1 figure', '{}')`;
  await withDatabase(async () => void (await db().$executeRawUnsafe(rows)), { migrations: before });
  await withDatabase(async () => {
    expect(await db().modelReading.findMany()).toMatchObject([
      { page: 1, box: { x0: 0 }, kind: "figure", markdown: "A grid" },
    ]);
    expect(await db().knownRegion.findMany()).toMatchObject([{ number: 2, text: "Terms" }]);
  });
});

test("a config or a learned file of a newer format is refused in one line", async () => {
  const learned = JSON.stringify({ version: 99, learned: {} });
  const file = hashBytes(learned);
  await mkdir(at("tuned/learned"), { recursive: true });
  await writeFile(at(`tuned/learned/${file}.json`), learned);
  const { schema } = JSON.parse(ofProject.Project[0]);
  const config = { schema, extract: { method: "learned" }, learned: { fields: { vendor: { file } } } };
  async function refusalOf(version: number) {
    await writeFile(at("tuned/config.yaml"), JSON.stringify({ version, ...config }));
    const { code, stderr } = await doctune(at("cli"), [
      "extract",
      "--config",
      at("tuned/config.yaml"),
      at("orders/test"),
      "--out",
      at("values"),
    ]);
    return [code, stderr];
  }
  expect(await refusalOf(99)).toEqual([
    1,
    expect.stringMatching(/^doctune: This config has format 99, and this DocTune reads up to \d+. Upgrade DocTune.\n$/),
  ]);
  expect(await refusalOf(1)).toEqual([
    1,
    `doctune: The learned file ${file.slice(0, 12)} has format 99, newer than this DocTune. Upgrade DocTune.\n`,
  ]);
});
