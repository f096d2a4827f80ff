import { mkdir, writeFile } from "node:fs/promises";
import { range, sumBy } from "es-toolkit";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { compute } from "@/lib/server/compute";
import { draftConfig } from "@/lib/server/configs/draft-config";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { startWorkers } from "@/worker/processors";
import { useDatabase } from "./database";
import { startModelServer } from "./model-server";
import { evaluated, ordersProject, readOrder } from "./orders-project";
import { writeTextPdf } from "./text-pdf";
import { startTextract } from "./textract-server";
import { writeSecretOrders } from "./traces";

useDatabase();

const SCHEMA = { type: "object", properties: { order: { type: "string" } } };
const config = patchConfig(startingConfig(fromJsonSchema(SCHEMA)), { read: { ocr: "textract" } });
const fitted = { config, files: new Map() };

function environmentWith(endpoint, budget = memoryBudget()) {
  return {
    compute: compute(),
    models: createModels({ endpoints: [endpoint], budget, retries: { attempts: 2, firstWait: 1 } }),
  };
}

test("only a page with no text is sent, once, and counts in every prediction's cost", async () => {
  const answers = ["ProvisionedThroughputExceededException", { lines: ["Order: A4017", "Thank you"], sideways: true }];
  const budget = memoryBudget();
  const environment = environmentWith(await startTextract(() => answers.shift()), budget);
  const file = await writeTextPdf(homePath(), [["Terms of sale"], []]);
  const predictions = await Promise.all(range(3).map(() => runPipeline({ fitted, file, environment })));
  expect(predictions).toMatchObject(Array(3).fill({ values: { order: "A4017" }, cost: 0.0015, pages: 2 }));
  expect(budget.charges).toMatchObject([{ dollars: 0.0015 }]);
  const [, page] = await compute().read({ file, settings: config.read });
  expect(page.turn).toBeCloseTo(270);
  expect(page.lines.map((line) => line.map(({ text }) => text).join(" "))).toEqual(["Order: A4017", "Thank you"]);
});

test("a page that Textract refuses fails its document; a wrong key, no budget or no Textract stop the work", async () => {
  const endpoint = await startTextract(() => "BadDocumentException");
  const file = await writeTextPdf(homePath(), [[]]);
  const run = (environment) => runPipeline({ fitted, file, environment });
  expect((await run(environmentWith(endpoint))).failure).toContain("Textract refused the request");
  await expect(run(environmentWith({ ...endpoint, key: "AKID:wrong" }))).rejects.toMatchObject({ fault: "denied" });
  await expect(run(environmentWith(endpoint, memoryBudget(0.001)))).rejects.toMatchObject({ fault: "spend-limit" });
  await expect(run({ compute: compute() })).rejects.toThrow("Textract is not set up");
});

async function setUpTextract(answer: Parameters<typeof startTextract>[0]) {
  const { key, ...settings } = await startTextract(answer);
  await db().endpoint.deleteMany();
  await operations.saveEndpoint(systemActor, { settings, key });
}

async function searched(projectId: string, brief: object, startConfigId?: string) {
  const { id: runId } = await createRun(systemActor, { projectId, brief, startConfigId });
  await executeRun(runId);
  const run = await operations.getRun(systemActor, { projectId, runId });
  expect(run.status, run.message).toBe("finished");
  return run;
}

test("the search takes Textract for scans that local OCR cannot read, but only if its brief allows that", async () => {
  // Each scan is one shade of grey, which the stand-in reads as its order's number.
  const folder = homePath("scans");
  for (const index of range(8)) {
    const [side, shade] = [`${folder}/${index < 6 ? "eval" : "test"}`, 100 + 20 * index];
    await mkdir(side, { recursive: true });
    const background = { r: shade, g: shade, b: shade };
    await sharp({ create: { width: 170, height: 220, channels: 3, background } }).toFile(`${side}/${index}.png`);
    await writeFile(`${side}/${index}.json`, JSON.stringify({ order: `A40${shade}` }));
  }
  await writeFile(`${folder}/schema.json`, JSON.stringify(SCHEMA));
  const { projectId } = await projectFromFolder(systemActor, folder, { seed: 1 });
  const brief = { iterations: 6, models: ["textract"] };
  await expect(searched(projectId, brief)).rejects.toThrow("Textract is not set up");

  let calls = 0;
  await setUpTextract(async (image) => {
    calls++;
    return { lines: [`Order: A40${20 * Math.round((await sharp(image).stats()).channels[0].mean / 20)}`] };
  });
  await searched(projectId, { iterations: 2 });
  expect(calls).toBe(0);

  const run = await searched(projectId, brief);
  expect(run.iterations[run.best]).toMatchObject({
    eval: { accuracy: 1, costPerPage: expect.closeTo(0.0015, 6) },
    test: { accuracy: 1 },
  });
  expect(calls).toBe(8);
  expect(sumBy(await db().charge.findMany({ where: { projectId } }), ({ dollars }) => dollars)).toBeCloseTo(0.012, 6);
});

test("from a config that sends Textract every page, the search moves to what is free and as accurate", async () => {
  // The next test has the same files, and its model is shown this reading of them from the cache.
  await setUpTextract(() => ({ lines: ["Wrong Holdings", "K00000"] }));
  await writeSecretOrders(homePath("orders"));
  const orders = await ordersProject(homePath("orders"));
  const { schema } = await draftConfig(orders.admin, { projectId: orders.projectId });
  const yaml = JSON.stringify({ schema, read: { ocr: "textract", reread: "all" } });
  const { id } = await orders.as("createConfig", { yaml });
  const run = await searched(orders.projectId, { iterations: 5, models: ["textract"] }, id);
  expect([run.iterations[0].eval.costPerPage, run.iterations[run.best].eval.costPerPage]).toEqual([
    expect.closeTo(0.0015, 6),
    0,
  ]);
});

test("an imported accelerator config has Textract read a batch's pages for its model, and costs what both do", async () => {
  await setUpTextract(() => ({ lines: ["Scanned Holdings", "K00042"] }));
  const server = await startModelServer((request) => ({ ...readOrder(request), usage: { input: 1000, output: 0 } }));
  onTestFinished(server.close);
  const { key, ...settings } = server.endpoint({ transport: "bedrock" });
  await operations.saveEndpoint(systemActor, { settings, key });
  await writeSecretOrders(homePath("imported"));
  const orders = await ordersProject(homePath("imported"));
  onTestFinished(startWorkers(["evaluation", "process"]));

  const theirs = {
    classes: [
      { "x-aws-idp-document-type": "Order", properties: { vendor: { type: "string" }, code: { type: "string" } } },
    ],
    extraction: { model: "theirs", task_prompt: "Find {ATTRIBUTE_NAMES_AND_DESCRIPTIONS} in {DOCUMENT_TEXT}" },
    assessment: { enabled: false },
  };
  const { yaml } = await orders.as("importAccelerator", {
    texts: [JSON.stringify(theirs)],
    models: { theirs: "scripted" },
  });
  const { id } = await orders.as("createConfig", { yaml });
  await evaluated();
  await orders.approve(id);
  expect(await (await orders.send()).done()).toMatchObject([
    { values: { vendor: "Scanned Holdings", code: "K00042" }, cost: expect.closeTo(0.0015 + 0.001, 6) },
  ]);
  expect(server.breaches).toEqual([]);
});
