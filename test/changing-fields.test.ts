import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseConfig } from "@/lib/config/yaml";
import { changesTo } from "@/lib/labels/changes";
import type { Schema } from "@/lib/schema/schema";
import { draftConfig } from "@/lib/server/configs/draft-config";
import { getConfig } from "@/lib/server/configs/get-config";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { downloadBatch } from "@/lib/server/processing/download-batch";
import { listSchemaChanges } from "@/lib/server/projects/list-schema-changes";
import { executeRun } from "@/lib/server/runs/execute-run";
import { createRun } from "@/lib/server/runs/start-run";
import { localFile } from "@/lib/server/storage";
import { storedProject } from "@/lib/server/store/projects";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { startWorkers } from "@/worker/processors";
import { useDatabase } from "./database";
import { evaluated, type OrdersProject, ordersProject } from "./orders-project";
import { writeSecretOrders } from "./traces";

useDatabase();

let project: OrdersProject, stopWorkers: () => Promise<void>, configId: string, original: Schema;
const as = (name, input = {}) => project.as(name, input);
const schemaNow = async () => (await storedProject(project.projectId)).schema;
const withFields = (change) => ({ ...original, fields: change(...original.fields) });
const save = async (schema) => as("saveSchema", { before: await schemaNow(), schema });
const asNumber = (field) => ({ ...field, kind: "number", type: "number" });
const labels = () => db().document.findMany({ select: { label: true, progress: true }, orderBy: { id: "asc" } });

async function confirm(documentId: string, place: string, value?: string) {
  const { label } = await as("getReview", { documentId });
  const entry = { ...label[place], state: "confirmed", ...(value && { value, origin: "person" }) };
  await as("saveLabel", { documentId, changes: changesTo(label, { [place]: entry }) });
}

/** A finished batch of one document, with every value in doubt. */
async function processed() {
  const batch = await project.send();
  const [{ id: jobId, hash }] = await batch.done();
  const ids = { projectId: project.projectId, batchId: batch.batchId };
  const csv = async () => new Response((await downloadBatch(project.admin, { ...ids, format: "csv" })).body).text();
  const result = async () => (await as("getBatch", ids)).results[0];
  return { ...ids, jobId, hash, csv, result };
}

beforeAll(async () => {
  await writeSecretOrders(homePath("orders"));
  project = await ordersProject(homePath("orders"));
  stopWorkers = startWorkers(["process", "evaluation"]);
  original = await schemaNow();
  configId = await project.writeConfig({ method: "learned", fields: { code: { learner: { readAs: "code" } } } });
  await evaluated();
  await project.approve(configId);
  await as("setProcessing", { percent: 100 });
});
afterAll(() => stopWorkers());

describe("labels", () => {
  test("the preview says what will happen and changes nothing, and the earlier fields bring every label back", async () => {
    const before = await labels();
    const schema = withFields((_, code) => [asNumber(code)]);
    const { effects, changes } = await as("previewSchema", { before: original, schema });
    expect(changes).toEqual(["“vendor” was removed.", "The kind of “code” changed."]);
    expect(effects).toMatchObject([
      { field: "vendor", outcome: "hidden", documents: 10 },
      { field: "code", documents: 10 },
    ]);
    expect(await labels()).toEqual(before);

    await save(schema);
    expect(await labels()).not.toEqual(before);
    const [change] = await listSchemaChanges(project.admin, { projectId: project.projectId });
    expect(change).toMatchObject({ by: "Test admin", changes });
    await save(change.before);
    expect(await labels()).toEqual(before);
  });

  test("two people's edits of the fields are joined, and what both changed is named", async () => {
    const extra = { id: "extra", name: "extra", kind: "text" };
    await save(withFields((vendor, code) => [{ ...vendor, name: "seller" }, code]));
    const preview = (change) => as("previewSchema", { before: original, schema: withFields(change) });
    const joined = await preview((vendor, code) => [{ ...vendor, description: "Who sells" }, code, extra]);
    expect(joined.othersChanges).toEqual(["“vendor” was renamed “seller”."]);
    expect(joined.schema.fields).toMatchObject([{ name: "seller", description: "Who sells" }, { name: "code" }, extra]);
    expect(joined.clashes).toEqual([]);
    expect((await preview((vendor, code) => [{ ...vendor, name: "firm" }, code])).clashes).toEqual(["“seller”"]);
    expect((await preview((_, code) => [code])).clashes).toEqual(["“seller”"]);
    await expect(as("saveSchema", { before: original, schema: joined.schema })).rejects.toThrow(/Someone else/);
    await save(original);
  });
});

describe("results", () => {
  test("and their corrections stay as they are through a change of kind, a rename and a removal", async () => {
    const { jobId, csv, result } = await processed();
    const { documentId, places } = await as("openReview", { jobId });
    const { keptId } = await as("keepDocument", { jobId });
    await confirm(documentId, places[1], "00273443");
    const before = [await result(), await csv()];
    expect(before[0]).toMatchObject({ review: "waiting", values: { code: "00273443" } });
    expect(before[1], "only the open doubt is to review").toMatch(/waiting"?,"?vendor"?,/);

    await save(withFields((_, code) => [{ ...asNumber(code), name: "stamp" }]));
    expect((await as("getReview", { documentId: keptId })).label[places[1]].state).toBe("drafted");
    expect(await as("openReview", { jobId })).toMatchObject({ places, schema: original });
    await confirm(keptId, places[1], 5);
    expect([await result(), await csv()]).toEqual(before);

    await confirm(documentId, places[0], "Larch Ltd");
    expect(await result()).toMatchObject({ review: "reviewed", values: { vendor: "Larch Ltd", code: "00273443" } });
    await as("deleteDocuments", { documentIds: [keptId] });
    await save(original);
  });

  test("a review adds nothing to the sets, and goes with its batch", async () => {
    const sets = async () => [await as("listDocuments"), await takeSnapshot(project.projectId)];
    const [before, revisions] = [await sets(), await db().labelRevision.count()];
    const { jobId, batchId, hash } = await processed();
    const { documentId, places } = await as("openReview", { jobId });
    await confirm(documentId, places[0], "Larch Ltd");
    await as("askQuestion", { documentId, text: "Is it Larch?" });
    expect(await sets()).toEqual(before);

    expect(await as("deleteBatch", { batchId })).toEqual({ kept: 0 });
    expect([await db().labelRevision.count(), await db().question.count()]).toEqual([revisions, 0]);
    await expect(as("getReview", { documentId })).rejects.toThrow(/not in the project/);
    await expect(localFile(hash)).rejects.toThrow(/no longer/);
  });

  test("a document that someone kept outlives its batch, with what was confirmed before and after", async () => {
    const { jobId, batchId, hash } = await processed();
    const { documentId, places } = await as("openReview", { jobId });
    await confirm(documentId, places[0], "Larch Ltd");
    const { keptId } = await as("keepDocument", { jobId });
    await confirm(documentId, places[1], "K1");
    expect(await as("deleteBatch", { batchId })).toEqual({ kept: 1 });
    expect(await as("getReview", { documentId: keptId })).toMatchObject({
      split: "eval",
      label: { [places[0]]: { value: "Larch Ltd" }, [places[1]]: { value: "K1", state: "confirmed" } },
    });
    expect((await localFile(hash)).hash).toBe(hash);
    await as("deleteDocuments", { documentIds: [keptId] });
  });
});

describe("configs follow a rename", () => {
  const renamed = () =>
    withFields((vendor, code) => [
      { ...vendor, name: "code" },
      { ...code, name: "stamp no" },
    ]);
  const accuracyOf = async (id: string) => {
    await as("evaluateConfig", { configId: id });
    await evaluated();
    return (await getConfig(project.admin, { ...project, configId: id })).figures[0].fields;
  };

  test("another system's predictions are scored as before", async () => {
    const predicted = JSON.stringify({ vendor: "Ivy Holdings", code: "Wrong" });
    const files = [{ name: "Ivy-8.json", base64: btoa(predicted) }];
    const { id } = await as("uploadPredictions", { files, name: "Theirs", costPerPage: 0 });
    await evaluated();
    await save(renamed());
    expect(await accuracyOf(id)).toEqual([
      ["code", 0.5],
      ["stamp no", 0],
    ]);
    await save(original);
  });

  test("the live config is scored as before, and its results keep its own names", async () => {
    expect(await accuracyOf(configId)).toEqual([
      ["vendor", 1],
      ["code", 1],
    ]);
    await save(renamed());
    expect(await accuracyOf(configId)).toEqual([
      ["code", 1],
      ["stamp no", 1],
    ]);
    expect((await as("getAutomation")).curve[1]).toMatchObject({ values: 4, automated: 4, wrong: 0 });
    expect(Object.keys((await (await processed()).result()).values).sort()).toEqual(["code", "vendor"]);
  });

  test("a copy opens with its settings under the new name, and so does a run that starts from it", async () => {
    const fields = { "stamp no": { learner: { readAs: "code" } } };
    expect(parseConfig((await draftConfig(project.admin, { ...project, from: configId })).yaml).extract.fields).toEqual(
      fields,
    );
    const run = await createRun(project.admin, { ...project, startConfigId: configId, brief: { iterations: 0 } });
    await executeRun(run.id);
    const { config } = await db().iteration.findFirstOrThrow({ where: { runId: run.id }, include: { config: true } });
    expect(parseConfig(config.yaml).extract.fields).toEqual(fields);
    expect(await accuracyOf(config.id)).toEqual([
      ["code", 1],
      ["stamp no", 1],
    ]);
  });

  test("with no test set, the old config learns each fold from the renamed labels", async () => {
    const tests = await db().document.findMany({ where: { split: "test" } });
    await as("moveDocuments", { documentIds: tests.map(({ id }) => id), split: "eval" });
    expect(await accuracyOf(configId)).toEqual([
      ["code", 1],
      ["stamp no", 1],
    ]);
  });
});
