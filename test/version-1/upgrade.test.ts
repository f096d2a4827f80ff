import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { POST as handle } from "@/app/api/v1/[[...path]]/route";
import { ensureCode } from "@/bin/build.js";
import { getRemeasurement } from "@/lib/server/approvals/get-remeasurement";
import { remeasureLiveConfigs } from "@/lib/server/approvals/remeasure-live-configs";
import { restoreBackup } from "@/lib/server/backups/restore-backup";
import { openDatabase, withDatabase } from "@/lib/server/database/open";
import { joinPrivatePostgres, leavePrivatePostgres } from "@/lib/server/database/private-postgres";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { homePath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { startWorkers } from "@/worker/processors";
import { idFor, rows } from "../confidential-project";
import { exampleInput } from "../example-input";
import { startModelServer } from "../model-server";
import { doctune } from "../server";
import expected from "./frozen/expected.json" with { type: "json" };

const frozen = (...parts: string[]) => path.join(import.meta.dirname, "frozen", ...parts);
const { projectId, configId, documentId } = expected.orders;
const as = (name: keyof typeof operations, input = {}) => operations[name](systemActor, { projectId, ...input });

let folder: string;
const moveTo = (home: string) => Object.assign(process.env, { DOCTUNE_HOME: path.join(folder, home) });
const readJson = async (file: string) => JSON.parse(await readFile(file, "utf8"));
const valuesIn = async (out: string) =>
  Promise.all((await readdir(out)).sort().map((name) => readJson(path.join(out, name))));

async function api(key: string, address: string, body?: Buffer) {
  const url = new URL(`http://localhost/api/v1/${address}`);
  const headers = { authorization: `Bearer ${key}` };
  const request = new Request(url, { method: body ? "POST" : "GET", body, headers });
  return (await handle(request, { params: Promise.resolve({ path: url.pathname.split("/").slice(3) }) })).json();
}

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), "doctune-upgrade-"));
  await ensureCode();
});
afterAll(() => rm(folder, { recursive: true, force: true }));

test.each(["orders", "packets"])("a downloaded config for %s extracts what the release extracted", async (name) => {
  const out = path.join(folder, name);
  const args = ["extract", "--config", frozen(name, "config/config.yaml"), frozen(name, "new"), "--out", out];
  expect(await doctune(path.join(folder, "cli"), args)).toMatchObject({ code: 0 });
  expect(await valuesIn(out)).toEqual(await valuesIn(frozen(name, "extracted")));
});

test("a downloaded config keeps the threshold of 90%", async () => {
  const out = path.join(folder, "details");
  const args = ["extract", "--config", frozen("orders/config/config.yaml"), frozen("orders/new/15.pdf"), "--out", out];
  await doctune(path.join(folder, "cli"), [...args, "--details"]);
  const details = await readJson(path.join(out, "15.details.json"));
  const singles = Object.keys(details).filter((pointer) => !/\/\d/.test(pointer));
  expect(singles.map((pointer) => details[pointer].review)).toEqual(
    singles.map((pointer) => details[pointer].confidence < 0.9),
  );
});

/** Each leaves the home folder ready to be opened. */
const WAYS_IN = {
  async "home folder"() {
    await mkdir(homePath());
    execFileSync("tar", ["xzf", frozen("home.tar.gz"), "-C", homePath()]);
    const { client } = await joinPrivatePostgres();
    await client.query(await readFile(homePath("database.sql"), "utf8"));
    await leavePrivatePostgres(client);
  },
  async backup() {
    await restoreBackup(frozen("all.zip"));
    execFileSync("tar", ["xzf", frozen("home.tar.gz"), "-C", homePath(), "secret"]);
  },
  "project backup": () =>
    withDatabase(async () => {
      await operations.createProject(systemActor, { name: "Already here" });
      await restoreBackup(frozen("orders.zip"));
    }),
};

describe.each(Object.keys(WAYS_IN))("the release's %s", (way) => {
  const isWhole = way !== "project backup";
  let key: string, close: () => Promise<void>, stopWorkers: () => Promise<void>;
  let model: Awaited<ReturnType<typeof startModelServer>>;

  beforeAll(async () => {
    moveTo(way);
    await WAYS_IN[way]();
    close = await openDatabase();
    // The endpoint's address is that of a scripted model which is long gone.
    model = await startModelServer(() => ({ text: "It is an order." }));
    await db().$executeRaw`UPDATE "Endpoint" SET settings = settings || ${JSON.stringify({ url: model.url })}::jsonb`;
    key = isWhole ? expected.key : (await as("createApiKey", { name: "New" })).key;
  });
  afterAll(async () => {
    await stopWorkers?.();
    model.close();
    await close();
  });

  test.runIf(isWhole)("lets its people sign in, and keeps their roles and its access to models", async () => {
    // Signing in holds on to the first database that it sees.
    vi.resetModules();
    const { signIn } = await import("@/lib/server/accounts/sign-in");
    const headers = await signIn({ email: "lee@example.com", password: expected.password }, new Headers());
    expect(headers.getSetCookie()).not.toEqual([]);
    expect(await db().member.findMany({ where: { user: { name: "Lee" } } })).toMatchObject([
      { projectId, role: "labeller" },
    ]);
    expect(await db().modelAccess.findUnique({ where: { projectId } })).toMatchObject({ allEndpoints: true });
  });

  test.runIf(!isWhole)("stands beside what was there, and brings no people and no access to models", async () => {
    expect([await db().project.count(), await db().user.count()]).toEqual([2, 0]);
    expect(await db().modelAccess.findUnique({ where: { projectId } })).toBeNull();
  });

  test("has its labels, their history, its runs, its approval and its results", async () => {
    expect(await db().document.count({ where: { projectId, split: { not: null }, progress: "done" } })).toBe(15);
    expect((await as("getReview", { documentId })).label).toEqual(expected.label);
    expect(await as("getHistory", { documentId })).toMatchObject(
      expected.history.map((revision) => (isWhole ? revision : { ...revision, author: null })),
    );
    for (const run of expected.runs) expect(await as("getRun", { runId: run.id })).toMatchObject(run);
    expect(await as("listApprovals")).toMatchObject([{ config: { id: configId }, note: "Good enough" }]);
    expect((await api(key, `batches/${expected.batch.id}`)).results).toMatchObject(expected.batch.results);
  });

  test("answers whatever a viewer can ask for, with its model's key where one is asked", async () => {
    const evaluation = await db().evaluation.findFirstOrThrow({ where: { configId, measure: "test" } });
    Object.assign(rows, {
      ...{ project: projectId, document: documentId, config: configId, batch: expected.batch.id },
      ...{ job: expected.batch.results[0].id, evaluation: evaluation.id, snapshot: evaluation.snapshotId },
    });
    for (const run of expected.runs) {
      rows.run = run.id;
      for (const [name, perform] of Object.entries(operations).filter(([, { needs }]) => needs === "view")) {
        await perform(systemActor, exampleInput(perform.input, idFor)).catch((error) => {
          // Some want more than the example input gives.
          expect(["not-found", "invalid"], `${name}: ${error.stack}`).toContain(error.code);
        });
      }
    }
    if (isWhole) expect(model.requests[0].headers.authorization).toBe(`Bearer ${expected.endpointKey}`);
  });

  test("finishes what was queued, and its live config extracts the same values and is measured again", async () => {
    stopWorkers = startWorkers(["process"]);
    const [first, , last] = await valuesIn(frozen("orders/extracted"));
    expect((await api(key, `batches/${expected.queuedBatchId}?wait=100`)).results).toMatchObject([{ values: last }]);
    expect((await api(key, "documents", await readFile(frozen("orders/new/15.pdf")))).values).toEqual(first);

    expect(await as("getAutomation")).toMatchObject({
      rule: { threshold: expect.any(Number) },
      curve: { length: 101 },
    });

    await remeasureLiveConfigs();
    for (const payload of await evaluationProcessor.unfinished()) await evaluationProcessor.process(payload);
    const measuredAgain = (projectId: string) => getRemeasurement(systemActor, { projectId });
    const figure = { measure: "test", accuracy: 1 };
    expect(await measuredAgain(projectId)).toMatchObject({ before: figure, after: figure, isComparable: true });
    if (!isWhole) return;
    // It has no test set.
    expect(await measuredAgain(expected.packets.projectId)).toMatchObject({
      before: { measure: "eval" },
      after: { measure: "eval" },
    });
  });

  test.runIf(way === "home folder")("is tuned further from its live config", async () => {
    const { id: runId } = await createRun(systemActor, {
      projectId,
      startConfigId: configId,
      brief: { iterations: 1 },
    });
    await executeRun(runId);
    const { status, iterations } = await as("getRun", { runId });
    expect([status, iterations[0].eval.accuracy > 0.9]).toEqual(["finished", true]);
  });
});

test("a damaged backup of the release restores nothing, and leaves no scratch tables", async () => {
  moveTo("damaged");
  const bytes = await readFile(frozen("orders.zip"));
  const at = bytes.indexOf("Good enough");
  await writeFile(path.join(folder, "altered.zip"), bytes.fill("F", at, at + 1));
  await withDatabase(async () => {
    await expect(restoreBackup(path.join(folder, "altered.zip"))).rejects.toThrow(/damaged/);
    expect(await db().$queryRaw`SELECT schemaname::text FROM pg_tables WHERE tablename = 'Project'`).toHaveLength(1);
    expect(await db().project.count()).toBe(0);
  });
});
