import { afterAll, beforeAll, expect, test } from "vitest";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { homePath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { evaluated, type OrdersProject, ordersProject, readOrder, until } from "@/test/orders-project";
import { writeSecretOrders } from "@/test/traces";
import { startWorkers } from "@/worker/processors";
import { getRemeasurement } from "./get-remeasurement";
import { remeasureLiveConfigs } from "./remeasure-live-configs";

useDatabase();

let project: OrdersProject, model: Awaited<ReturnType<typeof startModelServer>>;
const shown = () => getRemeasurement(project.admin, { projectId: project.projectId });

async function measureWhatIsAsked() {
  for (const payload of await evaluationProcessor.unfinished()) await evaluationProcessor.process(payload);
}

async function makeLive(extract: object): Promise<string> {
  const configId = await project.writeConfig(extract);
  await measureWhatIsAsked();
  await project.approve(configId);
  return configId;
}

/** Leaves everything as an earlier reader, which got half of the values right, would have. */
async function upgrade() {
  await db().evaluation.updateMany({ data: { readerVersion: { decrement: 1 }, accuracy: 0.5 } });
  await db().config.updateMany({ data: { checkedReaderVersion: { decrement: 1 } } });
}

beforeAll(async () => {
  model = await startModelServer(readOrder);
  const { key, ...settings } = model.endpoint();
  await operations.saveEndpoint(systemActor, { settings, key });
  await writeSecretOrders(homePath("orders"));
  project = await ordersProject(homePath("orders"));
});
afterAll(() => model.close());

test("a live config is measured again once, after an upgrade only, and its earlier figures stay", async () => {
  const configId = await makeLive({ method: "learned" });
  await remeasureLiveConfigs();
  expect([await shown(), await db().evaluationRequest.count()]).toEqual([null, 0]);

  await upgrade();
  await Promise.all([remeasureLiveConfigs(), remeasureLiveConfigs()]);
  expect(await shown()).toMatchObject({ before: { accuracy: 0.5 }, after: null, evaluating: true });
  await measureWhatIsAsked();
  await remeasureLiveConfigs();
  expect(await shown()).toMatchObject({
    before: { measure: "test", accuracy: 0.5 },
    after: { measure: "test", accuracy: 1 },
    isComparable: true,
    evaluating: false,
  });
  expect(await db().evaluation.count({ where: { configId } })).toBe(3);
});

test("a measurement that fails says why, and is not asked for again", async () => {
  await upgrade();
  await remeasureLiveConfigs();
  const [payload] = await evaluationProcessor.unfinished();
  await evaluationProcessor.giveUp(payload, new Error("The disk is full."));
  await remeasureLiveConfigs();
  expect(await shown()).toMatchObject({ after: null, evaluating: false, failure: "The disk is full." });
});

test("one that costs money waits to be asked, and a change of labels is not put down to the upgrade", async () => {
  const configId = await makeLive({ method: "model", model: { name: "scripted" } });
  expect(await shown()).toBeNull();
  await upgrade();
  await remeasureLiveConfigs();
  expect(await shown()).toMatchObject({ configId, paid: true, after: null, evaluating: false });

  const { id: documentId, label } = await db().document.findFirstOrThrow({ where: { split: "test" } });
  const [place, before] = Object.entries(label)[0];
  await project.as("saveLabel", { documentId, changes: [{ place, before, after: { ...before, value: "Edited" } }] });
  await project.as("evaluateConfig", { configId });
  await measureWhatIsAsked();
  expect(await shown()).toMatchObject({ before: { accuracy: 0.5 }, after: { accuracy: 0.75 }, isComparable: false });
});

test("rolling back to a config from before the upgrade has a worker measure that one", async () => {
  await project.as("rollBack", { seen: 2 });
  const stopWorkers = startWorkers(["evaluation"]);
  await until(async () => (await shown()).after);
  await evaluated();
  await stopWorkers();
  expect(await shown()).toMatchObject({ paid: false, before: { accuracy: 0.5 }, after: { accuracy: 0.75 } });
});
