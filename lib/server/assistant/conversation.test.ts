import { once } from "node:events";
import { mkdir, rename } from "node:fs/promises";
import { createServer } from "node:http";
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { createActor, useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { getMarkdown } from "./study-document";

useDatabase();

let ids: { projectId: string; documentId: string };
let asker: Actor;

beforeAll(async () => {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Reports" });
  const folder = homePath("in");
  await mkdir(folder, { recursive: true });
  const { path } = await writeTextPdf(folder, [["Year\tSales", "2022\t41,200", "2023\t44,538"], ["La facturación"]]);
  await rename(path, homePath("in", "report.pdf"));
  await importFolder(folder, { projectId });
  ids = { projectId, documentId: (await db().document.findFirstOrThrow()).id };
  asker = await createActor({ projectId, role: "labeller" });
});

afterEach(() => db().documentQuery.deleteMany());

async function useEndpoint(url: string) {
  const settings = {
    name: "Asking",
    transport: "chat",
    url,
    models: [{ name: "scripted", inputPrice: 0, outputPrice: 0 }],
  };
  const { id } = await operations.saveEndpoint(systemActor, { settings });
  onTestFinished(async () => void (await operations.removeEndpoint(systemActor, { id })));
}

async function useScript(script) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  await useEndpoint(server.url);
  return server;
}

const PATIENCE = { timeout: 20_000 };
const call = (name: string, input = {}) => ({ toolCalls: [{ name, arguments: input }] });

async function ask(query: string) {
  await operations.startQuery(asker, { ...ids, query });
  return vi.waitUntil(async () => {
    const last = (await operations.getConversation(asker, ids)).at(-1);
    return (last.reply || last.error) && last;
  }, PATIENCE);
}

test("a conversation is kept for its asker alone, and a follow-up is told what came before", async () => {
  const turn = (text) => [
    { json: { skill: "inspection" } },
    call("search", { query: "sales" }),
    call("answer", { text, regions: ["p1r1"] }),
  ];
  const { requests } = await useScript([...turn("44,538"), ...turn("41,200")]);
  await ask("What were the sales in 2023?");
  await ask("And the year before?");
  for (const { text } of requests.slice(3, 5))
    expect(text).toContain("Asked: What were the sales in 2023?\nAnswered: 44,538 (cites page 1)");
  expect(await operations.getConversation(asker, ids)).toMatchObject([
    { reply: { text: "44,538" }, steps: [{ title: "Searching: sales" }, { title: "Answering" }] },
    { reply: { text: "41,200" } },
  ]);
  const colleague = await createActor({ projectId: ids.projectId, role: "admin" });
  expect(await operations.getConversation(colleague, ids)).toEqual([]);
});

test("Stop closes the call that is open, so that any number of questions can follow", async () => {
  let open = 0;
  const silent = createServer((_, response) => {
    open++;
    response.on("close", () => open--);
  }).listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close());
  await useEndpoint(`http://127.0.0.1:${silent.address().port}/v1`);
  for (let count = 1; count <= 9; count++) {
    await operations.startQuery(asker, { ...ids, query: `Question ${count}` });
    await vi.waitUntil(() => open === 1, PATIENCE);
    await operations.stopQuery(asker, ids);
    await vi.waitUntil(() => open === 0, PATIENCE);
  }
  expect((await operations.getConversation(asker, ids)).map(({ error }) => error)).toEqual(Array(9).fill("Stopped."));
});

test("a question whose server has died says so", async () => {
  await db().documentQuery.create({
    data: { documentId: ids.documentId, userId: asker.userId, query: "Sales?", aliveAt: new Date(0) },
  });
  expect(await operations.getConversation(asker, ids)).toMatchObject([
    { error: expect.stringContaining("server stopped") },
  ]);
});

test("a model's reading stands beside the page's own, until it is discarded", async () => {
  const subject = { projectId: ids.projectId, document: ids.documentId };
  const [markdown, pages] = [await getMarkdown(asker, subject), await operations.getRegions(asker, subject)];
  await useScript([
    { json: { skill: "transcription" } },
    call("parse_regions", { regions: [{ region: "p1r1", as: "figure" }] }),
    { json: { markdown: "A grid of numbers." } },
    call("give_transcript", { pages: [1] }),
  ]);
  const { reply } = await ask("Describe page 1");
  expect(reply.text).toMatch(/\| 2023 \| 44,538 \|\n\n\[A model's reading, as figure\] A grid of numbers\./);
  expect(reply.badges).toEqual([{ text: "1 region read by a model", isDoubt: false }]);
  expect(await getMarkdown(asker, subject)).toBe(markdown);

  const [table] = (await operations.getRegions(asker, subject))[0].regions;
  expect(table).toMatchObject({ text: pages[0].regions[0].text, reading: { kind: "figure", model: "scripted" } });
  await operations.discardReading(asker, { ...ids, page: 1, box: table.box });
  expect((await operations.getRegions(asker, subject))[0].regions[0].reading).toBeUndefined();
});

test.each([
  ["44538", 1, "2023 44,538"],
  ["44 538", 1, "2023 44,538"],
  ["LA FACTURACION", 2, "La facturación"],
])("Find finds %s", async (text, page, line) => {
  expect(await operations.findInDocument(asker, { ...ids, text })).toMatchObject([{ page, text: line }]);
});

test("questions and readings go with their document", async () => {
  await ask("Sales?");
  await db().modelReading.create({
    data: { documentId: ids.documentId, page: 1, box: {}, kind: "text", markdown: "Sales", model: "m" },
  });
  const { documentId, projectId } = ids;
  await operations.deleteDocuments(systemActor, { projectId, documentIds: [documentId] });
  expect([await db().documentQuery.count(), await db().modelReading.count()]).toEqual([0, 0]);
});
