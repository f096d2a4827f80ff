import { omit, range } from "es-toolkit";
import { afterEach, expect, it, onTestFinished } from "vitest";
import { createModels } from "@/lib/providers/create-models";
import type { EndpointSettings } from "@/lib/providers/endpoint";
import { userMessage } from "@/lib/providers/model";
import { db } from "@/lib/server/db";
import { systemActor } from "@/lib/server/permissions";
import { createActor, useDatabase } from "@/test/database";
import { type Script, startModelServer } from "@/test/model-server";
import { answerProbes } from "@/test/probed-model";
import { environmentFor } from "./environment-for";
import { listEndpoints, listModels } from "./list-endpoints";
import { ADMINS_ACCESS } from "./project-access";
import { saveEndpoint } from "./save-endpoint";
import { sharedGate } from "./shared-gate";
import { sharedBudget, spendOf } from "./spend";
import { testEndpoint } from "./test-endpoint";

useDatabase();
afterEach(() => Promise.all([db().endpoint.deleteMany(), db().endpointCall.deleteMany()]));

const hello = { messages: [userMessage("Hello")], maxTokens: 2000 };

async function setUp(script: Script, limits: Partial<EndpointSettings> = {}) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const endpoint = server.endpoint(limits);
  const settings = omit(endpoint, ["key"]);
  const { id } = await saveEndpoint(systemActor, { settings, key: endpoint.key });
  const { id: projectId } = await db().project.create({
    data: { name: "Orders", schema: {}, modelAccess: { create: ADMINS_ACCESS } },
  });
  const allowance = { projectId, account: `run:${projectId}`, purpose: "tuning", limit: 10 };
  /** Each has a line of its own, as a worker in another process would. */
  const worker = (changes = {}) =>
    createModels({
      endpoints: [endpoint],
      gate: sharedGate(),
      budget: sharedBudget({ ...allowance, ...changes }),
    }).get();
  return { server, id, settings, key: endpoint.key, allowance, worker };
}

it("keeps a key encrypted, uses it, and gives it to nobody", async () => {
  const { server, id, settings, key, allowance } = await setUp(answerProbes);
  const { projectId } = allowance;
  await saveEndpoint(systemActor, { id, settings: { ...settings, concurrency: 3 } });
  const tested = await testEndpoint(systemActor, { name: settings.name });
  expect(tested).toMatchObject([{ name: "scripted", works: true }]);
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${key}`);

  const member = await createActor({ projectId });
  const seen = [
    await db().endpoint.findMany(),
    await listEndpoints(systemActor, {}),
    await listModels(member, { projectId }),
  ];
  expect(JSON.stringify(seen)).not.toContain(key);
  expect(JSON.stringify(seen[2])).not.toContain(server.url);
  await expect(listEndpoints(member, {})).rejects.toMatchObject({ code: "forbidden" });
  await expect(saveEndpoint(member, { settings })).rejects.toMatchObject({ code: "forbidden" });
  const moved = { id, settings: { ...settings, url: `${server.url}/elsewhere` } };
  await expect(testEndpoint(systemActor, { form: moved })).rejects.toThrow("Enter the key again");
});

it("holds one limit on concurrency across workers", async () => {
  let release = () => {};
  const full = new Promise<void>((resolve) => {
    release = resolve;
  });
  const script: Script = async (_, index) => {
    if (index === 2) release();
    await full;
    return { text: "Yes", delay: 20 };
  };
  const { server, worker } = await setUp(script, { concurrency: 3 });
  await Promise.all([worker(), worker()].flatMap((model) => range(6).map(() => model.ask(hello))));
  expect(server.load.most).toBe(3);
});

it("holds a rate limit across workers, until the minute is over", async () => {
  const { server, worker } = await setUp(() => ({ text: "Yes" }), { requestsPerMinute: 2 });
  await Promise.all([worker().ask(hello), worker().ask(hello)]);
  await expect(worker().ask({ ...hello, signal: AbortSignal.timeout(200) })).rejects.toThrow(/abort/i);
  expect(server.requests).toHaveLength(2);
  await db().$executeRaw`UPDATE "EndpointCall" SET "startedAt" = now() - interval '61 seconds'`;
  expect((await worker().ask(hello)).message.text).toBe("Yes");
});

it("never passes a spending limit, with two workers' calls in flight", async () => {
  const { server, worker, allowance } = await setUp(() => ({
    text: "Yes",
    delay: 20,
    usage: { input: 1000, output: 2000 },
  }));
  const workers = [worker({ limit: 0.1 }), worker({ limit: 0.1 })];
  const ends = await Promise.allSettled(workers.flatMap((model) => range(8).map(() => model.ask(hello))));
  expect(server.requests).toHaveLength(9);
  expect(ends.filter((end) => end.status === "rejected" && end.reason.fault === "spend-limit")).toHaveLength(7);
  await worker({ limit: 0.02, purpose: "test", pool: ["test"] }).ask(hello);
  expect(await spendOf(allowance.account)).toMatchObject({
    tuning: { dollars: expect.closeTo(0.099), assumed: 0, calls: 9, inputTokens: 9000 },
    test: { calls: 1 },
  });
});

it("frees the place of a worker that died, and keeps what it had reserved as spent", async () => {
  const { worker, allowance, settings } = await setUp(() => ({ text: "Yes" }), { concurrency: 1 });
  const { projectId, account, purpose } = allowance;
  const heldUntil = new Date(Date.now() - 1000);
  await db().endpointCall.create({ data: { endpoint: settings.name, tokens: 1, startedAt: heldUntil, heldUntil } });
  await db().charge.create({ data: { projectId, account, purpose, dollars: 5, heldUntil } });
  expect((await worker().ask(hello)).message.text).toBe("Yes");
  await expect(worker({ limit: 5 }).ask(hello)).rejects.toMatchObject({ fault: "spend-limit" });
  expect((await spendOf(account)).tuning?.assumed).toBe(5);
});

it("caches answers about a document, unless the scope is new, and only for as long as the document", async () => {
  const { allowance } = await setUp(() => ({ text: "Yes" }));
  const data = { projectId: allowance.projectId, name: "a.pdf", hash: "abc", pages: 1, split: "eval" } as const;
  const { id } = await db().document.create({ data });
  const isCached = async (cacheScope?: string) =>
    (await (await environmentFor({ ...allowance, cacheScope })).models.get().ask({ ...hello, document: "abc" })).cached;
  expect([await isCached(), await isCached(), await isCached("again")]).toEqual([false, true, false]);
  await db().document.delete({ where: { id } });
  expect(await db().cachedAnswer.count()).toBe(0);
});
