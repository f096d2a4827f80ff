import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { pickBy } from "es-toolkit";
import { readXlsx } from "hucre";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { POST as handle } from "@/app/api/v1/[[...path]]/route";
import { ensureCode } from "@/bin/build.js";
import { learnedHashes } from "@/lib/config/config";
import { parseConfig } from "@/lib/config/yaml";
import { hashBytes } from "@/lib/hash";
import { changesTo } from "@/lib/labels/changes";
import { generateSample } from "@/lib/sample/generate-sample";
import { exportConfig } from "@/lib/server/configs/export-config";
import { db } from "@/lib/server/db";
import { findLayouts, fingerprintSome } from "@/lib/server/documents/find-layouts";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { zipOf } from "@/lib/server/http/download";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { type Actor, systemActor } from "@/lib/server/permissions";
import { submitBatch } from "@/lib/server/processing/submit-batch";
import { executeRun } from "@/lib/server/runs/execute-run";
import { getRunReport } from "@/lib/server/runs/get-run-report";
import { createRun } from "@/lib/server/runs/start-run";
import { localFile } from "@/lib/server/storage";
import { loadSnapshot } from "@/lib/server/store/load-snapshot";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { createActor, useDatabase } from "@/test/database";
import { doctune } from "@/test/server";
import { writeSmallSample } from "@/test/small-sample";
import { startWorkers } from "@/worker/processors";

useDatabase();

let projectId: string, admin: Actor, key: string, folder: string, stopWorkers: () => Promise<void>;
let worse: string, learned: string;
const fresh = [];

const as = (name: keyof typeof operations, input = {}) => operations[name](admin, { projectId, ...input });

function api(method: string, address: string, body?: BodyInit, headers = {}) {
  const url = new URL(`http://localhost/api/v1/${address}`);
  const request = new Request(url, { method, body, headers: { authorization: `Bearer ${key}`, ...headers } });
  return handle(request, { params: Promise.resolve({ path: url.pathname.split("/").slice(3) }) });
}
const json = async (...request: Parameters<typeof api>) => (await api(...request)).json();

function formOf(files: Record<string, BlobPart>) {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(files)) form.append("file", new Blob([bytes]), name);
  return form;
}

async function approve(configId: string, note = "") {
  const { seen } = await as("getApprovalChecks", { configId });
  await as("approveConfig", { configId, seen, note });
}

async function correct(documentId: string, place: string, entry: object) {
  const { label } = await as("getReview", { documentId });
  const changes = changesTo(label, { [place]: { ...label[place], state: "confirmed", ...entry } });
  await as("saveLabel", { documentId, changes });
}

beforeAll(async () => {
  await ensureCode();
  folder = await mkdtemp(path.join(tmpdir(), "doctune-processing-"));
  await writeSmallSample(folder, { eval: 12, test: 8 });
  ({ id: projectId } = await operations.createProject(systemActor, { name: "Processing" }));
  admin = await createActor({ projectId, role: "admin" });
  await importFolder(folder, { projectId });
  while (await fingerprintSome(projectId));
  await findLayouts(projectId);
  const run = await createRun(admin, { projectId, brief: { iterations: 1 } });
  await executeRun(run.id);
  ({ configId: learned } = await db().iteration.findFirstOrThrow({ where: { number: 1 } }));
  const { schema } = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const extract = { fields: { invoice_number: { pattern: "(\\w)" } } };
  ({ id: worse } = await as("createConfig", { yaml: JSON.stringify({ schema, extract }) }));
  for (const payload of await evaluationProcessor.unfinished()) await evaluationProcessor.process(payload);
  ({ key } = await as("createApiKey", { name: "Accounts payable" }));
  for await (const document of generateSample({ documents: 6, seed: 7, scans: 0 })) fresh.push(document);
  stopWorkers = startWorkers(["process"]);
});

afterAll(async () => {
  await stopWorkers();
  await rm(folder, { recursive: true });
});

describe("approving", () => {
  test("nothing is processed until a person approves a config", async () => {
    const response = await api("POST", "documents", fresh[0].bytes);
    expect([response.status, (await response.json()).error.message]).toEqual([409, expect.stringMatching(/no live/)]);
    const decision = { projectId, configId: learned, seen: 0 };
    await expect(operations.approveConfig(systemActor, decision)).rejects.toThrow(/Only a person/);
  });

  test("a worse config needs a reason, a stale decision fails, and rolling back walks back through the approvals", async () => {
    await approve(learned);
    await expect(approve(worse)).rejects.toThrow(/fails a check/);
    await expect(as("approveConfig", { configId: worse, seen: 0, note: "x" })).rejects.toThrow(/has changed/);
    await approve(worse, "To try it");
    await as("rollBack", { seen: 2 });
    await as("rollBack", { seen: 3 });
    await approve(learned);

    const history = (await as("listApprovals")).reverse();
    expect(history.map(({ config }) => config?.id)).toEqual([learned, worse, learned, undefined, learned]);
    expect(history[1]).toMatchObject({ by: "Test admin", note: "To try it" });
    expect(history[1].checks).toContainEqual(
      expect.objectContaining({ name: "Against the live config", outcome: "failed" }),
    );
  });
});

describe("the REST API", () => {
  test("a bad file fails by name, the rest go on, and the totals are the sums of their parts", async () => {
    const entries = [
      { path: "a/请求书.PDF", bytes: fresh[1].bytes },
      { path: "a/请求书.json", bytes: Buffer.from("{}") },
    ];
    const zip = await new Response(zipOf(entries)).blob();
    const files = { "Bob's (Q1).pdf": fresh[0].bytes, "empty.pdf": "", "cut.zip": "PK", "more.zip": zip };
    const batch = await json("POST", "batches?wait=100", formOf(files));
    expect(batch.results.map(({ name, status, error }) => [name, status, Boolean(error)])).toEqual([
      ["Bob's (Q1).pdf", "done", false],
      ["empty.pdf", "failed", true],
      ["cut.zip", "failed", true],
      ["a/请求书.PDF", "done", false],
    ]);
    expect(batch.results[0].values.invoice_number).toBe(fresh[0].label.invoice_number);
    expect(batch).toMatchObject({ sender: "Accounts payable", documents: 4, failed: 2, queued: 0, cost: 0 });
    expect(batch.automated + batch.waiting).toBe(2);
    expect(batch.pages).toBe(batch.results[0].pages + batch.results[3].pages);
    expect(await json("GET", `batches/${batch.id}/download`)).toEqual(batch.results);

    await db().job.update({
      where: { id: batch.results[0].id },
      data: { status: "failed", failure: "A model was down." },
    });
    await as("retryBatch", { batchId: batch.id });
    const results = batch.results.map((result) => ({ ...result, changedAt: expect.any(String) }));
    expect(await json("GET", `batches/${batch.id}?wait=100`)).toEqual({ ...batch, results });
  });

  test("an idempotency key does the work once, even at the same moment, and refuses other files", async () => {
    const send = (bytes) => api("POST", "documents?name=a.pdf", bytes, { "idempotency-key": "once" });
    const answers = await Promise.all([1, 2, 3].map(async () => (await send(fresh[2].bytes)).json()));
    expect(new Set(answers.map(({ id, status }) => `${id} ${status}`))).toEqual(new Set([`${answers[0].id} done`]));
    expect((await send(fresh[3].bytes)).status).toBe(409);
    await expect(localFile(hashBytes(fresh[3].bytes))).rejects.toThrow(/no longer/);
  });

  test("every mistake is answered with a JSON error", async () => {
    const other = await operations.createProject(systemActor, { name: "Other" });
    const otherKey = (await operations.createApiKey(systemActor, { projectId: other.id, name: "Other" })).key;
    const { id, batchId } = await json("POST", "documents", fresh[0].bytes);
    const asOther = { authorization: `Bearer ${otherKey}` };
    const cutForm = '--x\r\nContent-Disposition: form-data; name="file"; filename="a.pdf"\r\n\r\n%PDF';
    const mistakes: [number, ...Parameters<typeof api>][] = [
      [401, "GET", "config", undefined, { authorization: "" }],
      [401, "GET", "config", undefined, { authorization: "Bearer wrong" }],
      [404, "PUT", "documents"],
      [404, "GET", "documents/unknown"],
      [400, "GET", `documents/${id}?wait=soon`],
      [400, "POST", "documents"],
      [400, "POST", "documents", ""],
      [400, "POST", "batches?name=a.pdf", ""],
      [400, "POST", "documents", formOf({ "": "" })],
      [400, "POST", "documents", formOf({ "a.pdf": "a", "b.pdf": "b" })],
      [400, "POST", "batches", "no boundary", { "content-type": "multipart/form-data" }],
      [400, "POST", "batches", cutForm, { "content-type": "multipart/form-data; boundary=x" }],
      [404, "GET", `documents/${id}`, undefined, asOther],
      [404, "GET", `batches/${batchId}/download`, undefined, asOther],
      [404, "DELETE", `batches/${batchId}`, undefined, asOther],
    ];
    for (const [status, ...request] of mistakes) {
      const response = await api(...request);
      expect([request[1], response.status, typeof (await response.json()).error.message]).toEqual([
        request[1],
        status,
        "string",
      ]);
    }
    const [{ id: keyId }] = await operations.listApiKeys(systemActor, { projectId: other.id });
    await operations.revokeApiKey(systemActor, { projectId: other.id, keyId });
    expect((await api("GET", "config", undefined, asOther)).status).toBe(401);
  });

  test("the OpenAPI document needs no key, and names the fields that a result has", async () => {
    const document = await json("GET", "openapi.json", undefined, { authorization: "" });
    const result = await json("POST", "documents", fresh[0].bytes);
    expect(document.components.schemas.Document.required.sort()).toEqual(Object.keys(result).sort());
    expect(Object.keys(document.paths["/batches/{id}"])).toEqual(["get", "delete"]);
  });

  test("a download tells apart two files of one name", async () => {
    const form = new FormData();
    for (const { bytes } of fresh.slice(0, 2)) form.append("file", new Blob([bytes]), "scan.pdf");
    const { id } = await json("POST", "batches?wait=100", form);
    const rows = (await (await api("GET", `batches/${id}/download?format=csv`)).text()).split("\r\n").slice(1, 3);
    expect(rows).toEqual(fresh.slice(0, 2).map(({ bytes }) => expect.stringContaining(hashBytes(bytes))));
    await api("DELETE", `batches/${id}`);
  });

  test("deleting a batch removes its files, but not one that a document also has", async () => {
    const labelled = await db().document.findFirstOrThrow({ where: { projectId } });
    const files = { "new.pdf": fresh[3].bytes, "old.pdf": await readFile((await localFile(labelled.hash)).path) };
    const { id } = await json("POST", "batches?wait=100", formOf(files));
    await api("DELETE", `batches/${id}`);
    await expect(localFile(hashBytes(fresh[3].bytes))).rejects.toThrow(/no longer/);
    expect((await localFile(labelled.hash)).hash).toBe(labelled.hash);
  });

  test("a config's learned file that was sent by mistake outlives its batch", async () => {
    const [hash] = learnedHashes(parseConfig((await db().config.findUniqueOrThrow({ where: { id: learned } })).yaml));
    const { batchId } = await json("POST", "documents", await readFile((await localFile(hash)).path));
    expect((await api("DELETE", `batches/${batchId}`)).status).toBe(200);
    expect((await localFile(hash)).hash).toBe(hash);
  });

  test("a batch is not accepted if one of its files was deleted with another batch as it arrived", async () => {
    const { batchId } = await json("POST", "documents", fresh[3].bytes);
    async function* files() {
      yield { name: "a.pdf", content: [fresh[3].bytes] };
      await as("deleteBatch", { batchId });
    }
    await expect(submitBatch(admin, { projectId, files: files() })).rejects.toThrow(/Try again/);
  });
});

describe("reviewing", () => {
  test("a downloaded config sends the same values to review as the server, under each rule", async () => {
    const [at, { name, bytes }] = [(part: string) => path.join(folder, "downloaded", part), fresh[5]];
    const sent = [];
    for (const rule of [{ maxError: 0.001 }, { percent: 100 }, { maxError: 0.2 }]) {
      await as("setProcessing", rule);
      const { files } = await exportConfig(admin, { projectId, configId: learned });
      await mkdir(at("learned"), { recursive: true });
      for (const file of [...files, { path: name, bytes }]) await writeFile(at(file.path), file.bytes);
      const args = ["extract", "--config", at("config.yaml"), at(name), "--out", at("out"), "--details"];
      expect(await doctune(at("home"), args)).toMatchObject({ code: 0 });
      const { details, doubts } = await json("POST", "documents", bytes);
      expect(JSON.parse(await readFile(at(`out/${path.parse(name).name}.details.json`), "utf8"))).toEqual(details);
      expect(doubts.map(({ pointer }) => pointer).sort()).toEqual(
        Object.keys(pickBy(details, (each) => each.review)).sort(),
      );
      sent.push(doubts.length);
    }
    expect(sent[1]).toBe(4);
    expect(sent[2]).toBeLessThan(sent[0]);
  });

  test("the run, its report and the approval lead with what is automated on the test set", async () => {
    const { id: runId } = await db().run.findFirstOrThrow({ where: { projectId } });
    const { automation, layouts } = await as("getRun", { runId });
    expect(automation).toMatchObject({ ...(await as("getAutomation")).curve[0], measure: "test", values: 32 });
    expect(layouts.new.cells).toBe(48);
    const share = `of values need no review (${automation.automated} of 32)`;
    expect((await getRunReport(admin, { projectId, runId })).lines[0]).toContain(share);
    expect((await as("getApprovalChecks", { configId: learned })).checks[0].detail).toContain(share);
  });

  test("the curve runs from the config's own error rate to nothing automated", async () => {
    await as("setProcessing", { percent: 90 });
    const { curve } = await as("getAutomation");
    const { accuracy } = await db().evaluation.findFirstOrThrow({ where: { configId: learned, measure: "test" } });
    expect(curve[0]).toMatchObject({ values: 32, automated: 32, documents: 8, untouched: 8 });
    expect(curve[0].wrong / 32).toBeCloseTo(1 - accuracy);
    expect(curve[100].automated).toBe(0);
  });

  test("a correction reaches the result, the spreadsheets as text, and the next snapshot", async () => {
    await as("setProcessing", { percent: 100 });
    const { id, batchId, values, review } = await json("POST", "documents?name==1%2B1.pdf", fresh[4].bytes);
    expect(review).toBe("waiting");
    expect((await as("getNextReview", { batchId })).jobId).toBe(id);

    const { documentId, places } = await as("openReview", { jobId: id });
    const { keptId } = await as("keepDocument", { jobId: id });
    const truthOf = async () =>
      (await loadSnapshot((await takeSnapshot(projectId)).id)).documents.find((each) => each.id === keptId);
    expect(await truthOf(), "a draft is not ground truth").toBeUndefined();
    await correct(documentId, places[0], { value: "=SUM(A1)", origin: "person" });
    expect(await json("GET", `documents/${id}`)).toMatchObject({
      review: "waiting",
      values: { ...values, vendor: "=SUM(A1)" },
    });
    expect(await truthOf()).toMatchObject({ split: "eval", truth: { vendor: "=SUM(A1)" } });

    await correct(documentId, places[1], { state: "illegible" });
    for (const place of places.slice(2)) await correct(documentId, place, {});
    expect(await json("GET", `documents/${id}`)).toMatchObject({
      review: "reviewed",
      values: { ...values, vendor: "=SUM(A1)", invoice_number: null },
    });

    const csv = await (await api("GET", `batches/${batchId}/download?format=csv`)).text();
    expect(csv).toContain(`"'=1+1.pdf","'=SUM(A1)"`);
    const workbook = await readXlsx(await (await api("GET", `batches/${batchId}/download?format=xlsx`)).arrayBuffer());
    expect(workbook.sheets[0].rows[1][1]).toBe("=SUM(A1)");
    expect(workbook.sheets[0].cells?.get("1,1")?.formula).toBeUndefined();

    await as("deleteDocuments", { documentIds: [keptId] });
    expect(await as("openReview", { jobId: id })).toMatchObject({ documentId, keptId: null });
    expect((await json("GET", `documents/${id}`)).values.vendor).toBe("=SUM(A1)");
  });

  test("a copy of a test document never becomes a tuning document", async () => {
    const held = await db().document.findFirstOrThrow({ where: { projectId, split: "test" } });
    const bytes = Buffer.concat([await readFile((await localFile(held.hash)).path), Buffer.from("\n")]);
    const { keptId } = await as("keepDocument", { jobId: (await json("POST", "documents", bytes)).id });
    expect(await db().document.findUnique({ where: { id: keptId } })).toMatchObject({ split: "test" });
  });

  test("a run of unfamiliar documents shows as a rise in unknown layouts, and familiar ones do not", async () => {
    await as("setProcessing", { percent: 50 });
    const unknownLayouts = async () => (await as("getAutomation")).drift.signs[0];
    await api("POST", "batches?wait=100", formOf(Object.fromEntries(fresh.map(({ name, bytes }) => [name, bytes]))));
    expect(await unknownLayouts()).toMatchObject({ recent: { count: 0, of: 6 }, hasRisen: false });

    const letter = await PDFDocument.create();
    letter.addPage().drawText("Dear resident, the water will be off on Tuesday morning", { x: 50, y: 700, size: 12 });
    const bytes = await letter.save();
    await api(
      "POST",
      "batches?wait=100",
      formOf(Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.pdf`, bytes]))),
    );
    expect(await unknownLayouts()).toMatchObject({ recent: { count: 12, of: 18 }, hasRisen: true });
  });
});

test("deleting the project removes what was learned from its documents", async () => {
  const hashes = (await db().config.findMany()).flatMap(({ yaml }) => learnedHashes(parseConfig(yaml)));
  expect(hashes).not.toEqual([]);
  await as("deleteProject");
  for (const hash of hashes) await expect(localFile(hash)).rejects.toThrow(/no longer/);
});
