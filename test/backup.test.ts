import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ensureCode } from "@/bin/build.js";
import { restoreBackup } from "@/lib/server/backups/restore-backup";
import { writeBackup } from "@/lib/server/backups/write-backup";
import { loadFittedConfig } from "@/lib/server/configs/stored-config";
import { knownMigrations } from "@/lib/server/database/migrate";
import { withDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { getBytes } from "@/lib/server/storage";
import { zipOf } from "@/lib/server/web/download";
import { createActor } from "./database";
import { writeSmallSample } from "./small-sample";

let folder: string, projectId: string, original: object;
const at = (name: string) => path.join(folder, name);
const moveTo = (home: string) => Object.assign(process.env, { DOCTUNE_HOME: at(home) });

/** The project's rows, and the files that they name. */
async function contents() {
  const [where, orderBy, omit] = [{ projectId }, { id: "asc" as const }, { userId: true }];
  const documents = await db().document.findMany({ where, orderBy });
  const configs = await db().config.findMany({
    where,
    orderBy,
    omit,
    include: { evaluations: { orderBy, include: { predictions: { orderBy: { documentId: "asc" } } } } },
  });
  return {
    documents,
    configs,
    runs: await db().run.findMany({ where, omit, include: { iterations: { orderBy: { number: "asc" } } } }),
    sizes: await Promise.all(documents.map(async ({ hash }) => (await getBytes(hash)).length)),
    learned: await Promise.all(
      configs.map(async ({ id }) => [...(await loadFittedConfig(projectId, id)).files.keys()]),
    ),
  };
}

const counts = async () => ({
  projects: await db().project.count(),
  users: await db().user.count(),
  keys: await db().apiKey.count(),
});

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), "doctune-backup-"));
  await ensureCode();
  await writeSmallSample(at("sample"), { eval: 4, test: 2 });
  moveTo("original");
  await withDatabase(async () => {
    await operations.createProject(systemActor, { name: "Another" });
    ({ id: projectId } = await operations.createProject(systemActor, { name: "Bob's\t请求书 \\N" }));
    const owner = await createActor({ projectId });
    await operations.createApiKey(owner, { projectId, name: "Key" });
    await importFolder(at("sample"), { projectId });
    await executeRun((await createRun(owner, { projectId, brief: { iterations: 1 } })).id);
    original = await contents();
    await writeBackup(at("all.zip"));
    await writeBackup(at("project.zip"), "Bob's\t请求书 \\N");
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
    expect(await contents()).toEqual(original);
    expect(await counts()).toEqual({ projects: 2, users: 1, keys: 1 });
    await expect(restoreBackup(at("all.zip"))).rejects.toThrow(/never overwrites/);
  });
});

test("a project moves whole into another installation, without its people and keys", async () => {
  moveTo("elsewhere");
  await withDatabase(async () => {
    await operations.createProject(systemActor, { name: "Already here" });
    await restoreBackup(at("project.zip"));
    expect(await contents()).toEqual(original);
    expect(await counts()).toEqual({ projects: 2, users: 0, keys: 0 });
    await expect(restoreBackup(at("project.zip"))).rejects.toThrow(/already here/);
  });
});

test("a backup from a newer DocTune is refused", async () => {
  const manifest = { migrations: [...(await knownMigrations()), "99999999999999_later"], projectId: null, tables: [] };
  await writeFile(at("newer.zip"), zipOf([{ path: "doctune.json", bytes: Buffer.from(JSON.stringify(manifest)) }]));
  await expect(restoreBackup(at("newer.zip"))).rejects.toThrow(/newer DocTune/);
});
