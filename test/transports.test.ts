// What people do with a model, over each protocol, against a server that enforces the provider's rules.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { countBy, sumBy } from "es-toolkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { askAboutDocument } from "@/lib/server/assistant/ask-about-document";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { startWorkers } from "@/worker/processors";
import { FINISH, GOOD_EDIT, turn, writeOrders } from "./agent-project";
import { useDatabase } from "./database";
import { type Script, startModelServer, TRANSPORTS } from "./model-server";
import { evaluated, type OrdersProject, ordersProject, readOrder, until } from "./orders-project";
import { answerProbes } from "./probed-model";
import { DOCTUNE } from "./server";
import { writeTextPdf } from "./text-pdf";
import { orderLines, writeSecretOrders } from "./traces";

useDatabase();

const MODEL = "scripted-claude";
let orders: OrdersProject, stopWorkers: () => Promise<void>;

async function serve(transport: (typeof TRANSPORTS)[number], script: Script) {
  const server = await startModelServer(script);
  const models = [{ name: MODEL, inputPrice: 1, outputPrice: 5, contextTokens: 32_000 }];
  const embeddingModel = { name: "vectors", inputPrice: 1 };
  const { key, ...settings } = server.endpoint({ transport, models, embeddingModel, concurrency: 1 });
  await db().endpoint.deleteMany();
  await operations.saveEndpoint(systemActor, { settings, key });
  return server;
}

/** Also checks that the provider would have refused nothing. */
async function serveStrictly(...given: Parameters<typeof serve>) {
  const server = await serve(...given);
  onTestFinished(() => {
    server.close();
    expect(server.breaches).toEqual([]);
  });
  return server;
}

beforeAll(async () => {
  const server = await serve("chat", readOrder);
  await writeSecretOrders(homePath("orders"));
  orders = await ordersProject(homePath("orders"));
  stopWorkers = startWorkers(["process", "evaluation", "import"]);
  const configId = await orders.writeConfig({ method: "model", model: { name: MODEL } });
  await evaluated();
  await orders.approve(configId);
  server.close();
});
afterAll(() => stopWorkers());

describe.each(TRANSPORTS)("over %s", (transport) => {
  test("an agent's run is compacted, pauses, and resumes under another system prompt", async () => {
    const { folder, hashes } = await writeOrders(homePath());
    const { projectId } = await projectFromFolder(systemActor, folder, { seed: 1 });
    const look = turn(["view_page", { document: hashes.eval[0] }], ["overview"]);
    const turns = [
      turn(["ask_expert", { question: "What is a note?" }], ...GOOD_EDIT),
      { ...turn(["overview"]), text: "Thinking it over. ".repeat(1500) },
      { ...turn(["overview"]), text: "Still thinking. ".repeat(100) },
      look,
      { fail: "no-quota" },
      turn(["overview"]),
      turn(FINISH),
    ];
    const { requests } = await serveStrictly(transport, ({ hasTools }) =>
      hasTools ? turns.shift() : { text: "- The stamp." },
    );
    const brief = { optimizer: "agent", agent: { searchFirst: false, maxTokens: 12_345, effort: "low" } };
    const ids = { projectId, runId: (await createRun(systemActor, { projectId, brief })).id };
    await executeRun(ids.runId);
    expect(await operations.getRun(systemActor, ids)).toMatchObject({
      status: "paused",
      message: expect.stringContaining("no quota"),
    });
    expect(requests.at(-1)).toMatchObject({ images: 1, text: expect.stringContaining("- The stamp.") });
    expect(JSON.stringify(requests[0].body)).toMatch(/12345/);
    expect(JSON.stringify(requests[0].body)).toMatch(/effort":"low"/);

    const { brief: stored } = await db().run.findUniqueOrThrow({ where: { id: ids.runId } });
    await db().run.update({ where: { id: ids.runId }, data: { brief: { ...stored, notes: "Learned meanwhile." } } });
    await operations.resumeRun(systemActor, ids);
    await executeRun(ids.runId);
    expect(await operations.getRun(systemActor, ids)).toMatchObject({ status: "finished", best: 1 });
    expect(turns).toEqual([]);
    expect(requests.at(-1).text).toContain("Learned meanwhile.");
    expect(JSON.stringify(requests.at(-1).body)).toContain("signed-");
  });

  test("a batch whose model fails midway is finished by a retry, with no answer paid for twice", async () => {
    const troubles = [undefined, { fail: "rate-limit" }, undefined, { stop: "declined" }, { fail: "unknown-model" }];
    const answered: string[] = [];
    await serveStrictly(transport, (request) => {
      const trouble = troubles.shift();
      if (!trouble) answered.push(request.last);
      return trouble ?? readOrder(request);
    });
    const { batchId, done } = await orders.send(4);
    const first = await done();
    expect(countBy(first, ({ status }) => status).done).toBeGreaterThanOrEqual(2);
    const declined = first.find(({ failure }) => failure?.includes("declined to answer"));
    expect(declined.cost).toBeGreaterThan(0);

    await orders.as("retryBatch", { batchId });
    expect((await done()).map(({ values }) => values?.vendor)).toEqual(Array(4).fill("Larch Holdings"));
    expect([troubles.length, answered.length]).toEqual([0, 4]);
  });

  test("a model drafts a label, and answers a question from an image and a search by meaning", async () => {
    const { path, hash } = await writeTextPdf(homePath(), [orderLines(`Over${transport}`, 500), ["Zigzag quiz"]]);
    await orders.upload(`${transport}.pdf`, await readFile(path));
    const { id: documentId } = await until(() => db().document.findFirst({ where: { hash } }));
    await db().document.update({ where: { id: documentId }, data: { split: "eval" } });
    const by = transport === "anthropic" ? "keywords" : "meaning";
    const { requests } = await serveStrictly(transport, [
      { json: { vendor: `Over${transport} Holdings`, code: "K73500" } },
      { json: { skill: "inspection" } },
      turn(
        ["search", { query: by === "meaning" ? "zzz qq" : "quiz", by }],
        ["gather_evidence", { question: "Who?", pages: [1], images: true }],
      ),
      { json: { evidence: [{ region: "p1r1", finding: "The vendor" }] } },
      turn(["answer", { text: "Holdings", regions: ["p1r1"] }]),
    ]);
    await orders.as("draftWithModel", { documentId, model: MODEL });
    expect(JSON.stringify(await orders.as("getReview", { documentId }))).toContain(`Over${transport} Holdings`);

    const reply = await askAboutDocument(orders.admin, {
      projectId: orders.projectId,
      document: documentId,
      query: "Who sells?",
    });
    expect(reply).toMatchObject({ kind: "answer", text: "Holdings", citations: [{ page: 1 }] });
    expect(requests[3].images).toBe(1);
    expect(requests[4].text).toMatch(/^Page 2/m);
    const { account } = await db().charge.findFirstOrThrow({ orderBy: { createdAt: "desc" } });
    const charged = sumBy(await db().charge.findMany({ where: { account } }), ({ dollars }) => dollars);
    expect(reply.cost, "the cost that is shown includes the embeddings").toBeCloseTo(charged, 9);
  });
});

test("at the monthly cap, a batch, a draft and a question say so and call nothing, until it is raised", async () => {
  const { requests } = await serveStrictly("chat", readOrder);
  const { projectId, admin } = orders;
  const setCap = (monthlyCap: number) =>
    operations.setModelAccess(systemActor, { projectId, allEndpoints: true, monthlyCap });
  const { path, hash } = await writeTextPdf(homePath(), [orderLines("Capped", 501)]);
  await orders.upload("capped.pdf", await readFile(path));
  const { id: documentId } = await until(() => db().document.findFirst({ where: { hash } }));
  await db().document.update({ where: { id: documentId }, data: { split: "eval" } });

  await setCap(0);
  const reason = "reached its monthly cap of $0";
  const { batchId, done } = await orders.send(2);
  expect(await done()).toMatchObject(Array(2).fill({ status: "failed", failure: expect.stringContaining(reason) }));
  await expect(orders.as("draftWithModel", { documentId, model: MODEL })).rejects.toThrow(reason);
  await expect(askAboutDocument(admin, { projectId, document: documentId, query: "Who?" })).rejects.toThrow(reason);
  await orders.as("startQuery", { documentId, query: "Who?" });
  expect(await until(async () => (await orders.as("getConversation", { documentId }))[0].error)).toContain(reason);
  expect(requests).toEqual([]);

  await setCap(100);
  await orders.as("retryBatch", { batchId });
  expect((await done()).map(({ status }) => status)).toEqual(["done", "done"]);
});

test("doctune doctor tries the saved endpoints and those of the environment, and fails if one does", async () => {
  await serveStrictly("anthropic", answerProbes);
  const other = await startModelServer(() => ({ text: "I only talk." }));
  onTestFinished(other.close);
  const env = { ...process.env, OPENAI_BASE_URL: other.url };
  const doctor = (...names: string[]) => promisify(execFile)(process.execPath, [DOCTUNE, "doctor", ...names], { env });
  expect((await doctor("Test server")).stdout).toMatch(
    /works +Tools.*works +Strict schema.*works +Image.*works +Caching/s,
  );
  await expect(doctor()).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/fails +Tools: It called no tool.*limited +Strict schema.*limited +Image/s),
    stderr: expect.stringContaining("Not everything works with scripted."),
  });
});
