// Two worker processes beside this one, which stands for the web app. The three share a Postgres, and a Redis and a
// bucket where the machine has those. With a bucket they share no disk.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { range, sumBy, uniq } from "es-toolkit";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { getConfig } from "@/lib/server/configs/get-config";
import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { measureConfig } from "@/lib/server/evaluations/measure-config";
import { homePath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { queueJobs } from "@/lib/server/processing/execute-job";
import { closeQueues } from "@/lib/server/queues";
import { installationSecret } from "@/lib/server/secrets";
import { storedConfig } from "@/lib/server/store/configs";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { useDatabase } from "./database";
import { type Received, type Scripted, startModelServer } from "./model-server";
import { evaluated, type OrdersProject, ordersProject, readOrder, until } from "./orders-project";
import { DOCTUNE, environmentFor } from "./server";
import { forgetfulRedis, hasRedis, hasSeaweed, startBucket } from "./services";
import { filesWithSecret, tablesWithSecret, writeSecretOrders } from "./traces";

useDatabase();

const WORKERS = ["one", "two"];
const stops: (() => unknown)[] = [];
let root: string, hash: string, project: OrdersProject, learned: string;
let bucket: Awaited<ReturnType<typeof startBucket>> | undefined;
let model: Awaited<ReturnType<typeof startModelServer>>, limited: typeof model;
let isEvaluating = true;
let answerLimited: (request: Received) => Scripted | Promise<Scripted> = readOrder;

const homeOf = (worker: string) => (bucket ? path.join(root, worker) : homePath());

/** Each worker has a key of its own for the model "scripted", which answers only once both have called it. */
const callers = (requests = model.requests) => uniq(requests.map(({ headers }) => headers.authorization));

async function startWorker(name: string) {
  const { DATABASE_URL, REDIS_URL } = process.env;
  const env = environmentFor(homeOf(name), {
    ...{ DATABASE_URL, REDIS_URL, ...bucket?.env, DOCTUNE_SECRET: installationSecret() },
    ...{
      OPENAI_BASE_URL: model.url,
      OPENAI_API_KEY: name,
      OPENAI_MODELS: "{name: scripted, inputPrice: 0, outputPrice: 0}",
      OPENAI_CONCURRENCY: "100",
    },
  });
  const worker = spawn(process.execPath, [DOCTUNE, "worker"], { env });
  const exited = once(worker, "exit");
  stops.unshift(() => worker.kill() && exited);
  await once(worker.stderr, "data");
}

/** Sets up the model "limited" with these limits, and begins counting calls afresh. */
async function limitTo(limits: object) {
  await db().endpointCall.deleteMany();
  const models = [{ name: "limited", inputPrice: 0, outputPrice: 100 }];
  const { key, ...settings } = limited.endpoint({ models, ...limits });
  await operations.saveEndpoint(systemActor, { id: (await db().endpoint.findFirst())?.id, settings, key });
  model.requests.length = limited.requests.length = limited.load.most = 0;
}

beforeAll(async () => {
  root = await mkdtemp(path.join(tmpdir(), "doctune-workers-"));
  model = await startModelServer(async (request, index) => {
    // The first eight calls of an evaluation are for its tuning set, and the rest for its test set.
    await until(() => callers(model.requests.slice(isEvaluating && index >= 8 ? 8 : 0)).length === 2);
    return readOrder(request);
  });
  limited = await startModelServer((request) => answerLimited(request));
  const redis = hasRedis ? await forgetfulRedis() : undefined;
  bucket = hasSeaweed ? await startBucket(path.join(root, "bucket")) : undefined;
  stops.push(
    model.close,
    limited.close,
    () => bucket?.stop(),
    closeQueues,
    () => redis?.stop(),
  );
  Object.assign(process.env, { REDIS_URL: redis?.url ?? "", ...bucket?.env });

  hash = await writeSecretOrders(path.join(root, "orders"), { test: 48 });
  project = await ordersProject(path.join(root, "orders"));
  learned = await project.writeConfig({ method: "learned" });
  const { snapshotId } = await db().evaluationRequest.findFirstOrThrow();
  await measureConfig({ configId: learned, snapshotId, environment: newEnvironment() });
  await project.approve(learned);
}, 300_000);

afterAll(async () => {
  for (const stop of stops) await stop();
  await rm(root, { recursive: true, force: true });
});

test("work of every kind is queued again from Postgres when the queues have been emptied", async () => {
  const batch = await project.send(2);
  const { id: runId } = await project.as("startRun", { brief: { iterations: 1 } });
  const configId = await project.writeConfig({ method: "learned" });
  if (process.env.REDIS_URL) {
    const redis = new Redis(process.env.REDIS_URL);
    expect(await redis.dbsize()).toBeGreaterThan(0);
    await redis.flushall().finally(() => redis.disconnect());
  } else {
    expect(await db().$executeRaw`DELETE FROM bullmq.job`).toBeGreaterThan(0);
  }

  await Promise.all(WORKERS.map(startWorker));
  expect(await batch.done()).toMatchObject([{ status: "done" }, { status: "done" }]);
  await until(() => db().run.count({ where: { id: runId, status: "finished" } }));
  await until(() => db().project.count({ where: { draftVersion: { equals: db().project.fields.truthVersion } } }));
  await evaluated();

  // The workers made this one together, and this process made the other alone.
  const outcomeOf = async (configId: string) => ({
    yaml: (await storedConfig(project.projectId, configId)).yaml,
    evaluations: await db().evaluation.findMany({
      where: { configId },
      orderBy: { measure: "asc" },
      select: {
        summary: true,
        predictions: { orderBy: { documentId: "asc" }, select: { values: true, details: true } },
      },
    }),
  });
  expect(await outcomeOf(configId)).toEqual(await outcomeOf(learned));
});

test("two workers split an evaluation, and ask for each document once", async () => {
  await limitTo({});
  const fields = { code: { model: "limited" } };
  const configId = await project.writeConfig({ method: "model", model: { name: "scripted", maxTokens: 1000 }, fields });
  await evaluated();
  const { figures } = await getConfig(project.admin, { projectId: project.projectId, configId });
  expect(figures).toMatchObject([{ accuracy: 1 }, { accuracy: 1 }]);
  expect(model.requests).toHaveLength(8 + 48);
  expect([callers(model.requests.slice(0, 8)).length, callers(model.requests.slice(8)).length]).toEqual([2, 2]);
  isEvaluating = false;
  await project.approve(configId);
});

test("two workers split a batch, and together keep to an endpoint's limit on calls at once", async () => {
  answerLimited = (request) => until(() => callers().length === 2).then(() => ({ ...readOrder(request), delay: 50 }));
  await limitTo({ concurrency: 3 });
  const jobs = await (await project.send(24)).done();
  expect(jobs.map(({ status }) => status)).toEqual(Array(24).fill("done"));
  expect([callers().length, limited.requests.length, limited.load.most]).toEqual([2, 24, 3]);
});

test("together they keep to its limit on calls a minute", async () => {
  await limitTo({ requestsPerMinute: 5 });
  const batch = await project.send(24);
  // With each worker's hands full, sixteen documents are waiting for their turn.
  await until(() => model.requests.length >= 5 + 16);
  await sleep(500);
  expect(limited.requests).toHaveLength(5);
  for (const calls of [10, 15, 20, 24]) {
    await db().$executeRaw`UPDATE "EndpointCall" SET "startedAt" = "startedAt" - interval '1 minute'`;
    await until(() => limited.requests.length >= calls);
    expect(limited.requests).toHaveLength(calls);
  }
  await batch.done();
});

test("together they keep to a batch's spending limit", async () => {
  // Each call costs $0.10, which is all that it could.
  answerLimited = (request) =>
    until(() => callers().length === 2).then(() => ({ ...readOrder(request), usage: { output: 1000 } }));
  await db().project.updateMany({ data: { batchSpendLimit: 0.75 } });
  await limitTo({});
  const { batchId, done } = await project.send(24);
  const failures = (await done()).flatMap(({ failure }) => failure ?? []);
  const charges = await db().charge.findMany({ where: { account: `batch:${batchId}` } });
  expect([callers().length, limited.requests.length, failures.length]).toEqual([2, 7, 17]);
  expect(sumBy(charges, ({ dollars }) => dollars)).toBeCloseTo(0.7);
  expect(failures[0]).toContain("Reached the spending limit of $0.75");
});

test("a deleted document leaves the bucket and every machine", async () => {
  await project.approve(learned);
  const homes = uniq([homePath(), ...WORKERS.map(homeOf)]);
  const files = async () => Promise.all(homes.map((home) => filesWithSecret(home, hash)));
  const quoting = uniq(
    (await files())
      .flat()
      .filter((name) => name.startsWith("files"))
      .map((name) => path.basename(name)),
  );
  const statuses = async () => uniq(await Promise.all(quoting.map((name) => bucket?.statusOf(name))));
  expect((await files()).every((found) => found.length > 0) && quoting.length > 1).toBe(true);
  expect(await statuses()).toEqual([bucket && 200]);

  await project.as("deleteDocuments", {
    documentIds: [(await db().document.findFirstOrThrow({ where: { hash } })).id],
  });
  expect(await statuses()).toEqual([bucket && 404]);
  const jobs = await (await project.send(20, "Maple")).done();
  expect(uniq(jobs.map(({ values }) => (values as { vendor: string }).vendor))).toEqual(["Maple Holdings"]);
  await evaluated();
  await vi.waitUntil(async () => (await files()).flat().length === 0, { timeout: 100_000, interval: 1000 });
  expect(await tablesWithSecret(process.env.DATABASE_URL)).toEqual([]);
});

test("a batch of 10,000 documents holds up neither a reviewer's redraft nor a short batch", async () => {
  const { projectId } = project;
  const { id: batchId } = await project.as("startBatch");
  const { id: documentId, hash } = await db().document.findFirstOrThrow({ where: { name: "eval/Birch-1.pdf" } });
  const data = range(10_000).map((index) => ({ projectId, batchId, hash, name: "a.pdf", position: index + 1 }));
  await queueJobs(await db().job.createManyAndReturn({ data, select: { id: true, position: true } }));
  await until(() => db().job.count({ where: { batchId, status: "done" } }));

  await db().document.update({ where: { id: documentId }, data: { label: {}, progress: "unlabelled" } });
  await requestDrafts(projectId);
  const { truthVersion } = await db().project.findFirstOrThrow();
  const { draft } = await until(() =>
    db().document.findFirst({ where: { id: documentId, draftVersion: truthVersion } }),
  );
  expect(JSON.stringify(draft)).toContain("Birch Holdings");
  await (await project.send(1)).done();
  expect(await db().job.count({ where: { batchId, status: "queued" } })).toBeGreaterThan(5000);
  await project.as("deleteBatch", { batchId });
});
