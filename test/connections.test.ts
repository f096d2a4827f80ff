import { mkdir, mkdtemp, readdir, readFile, rm, symlink, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { GET as handle } from "@/app/api/v1/[[...path]]/route";
import { changesTo } from "@/lib/labels/changes";
import { deliveryProcessor } from "@/lib/server/connections/deliver";
import { sourceProcessor } from "@/lib/server/connections/poll-source";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { homePath } from "@/lib/server/home";
import { importProcessor } from "@/lib/server/imports/execute-import";
import { operations } from "@/lib/server/operations";
import { getStanding } from "@/lib/server/overview/get-standing";
import { systemActor } from "@/lib/server/permissions";
import { jobProcessor } from "@/lib/server/processing/execute-job";
import { useDatabase } from "./database";
import { emlOf } from "./mail";
import { type OrdersProject, ordersProject } from "./orders-project";
import { doctune } from "./server";
import { hasDovecot, hasSeaweed, startBucket, startMailbox } from "./services";
import { writeTextPdf } from "./text-pdf";
import { startReceiver } from "./webhook-receiver";

useDatabase();

let scratch: string, project: OrdersProject, key: string;
let made = 0;

const order = async (code: string) => readFile((await writeTextPdf(scratch, [["Order", `Code: ${code}`]])).path);

async function newFolder(): Promise<string> {
  const folder = path.join(scratch, `folder-${made++}`);
  await mkdir(folder);
  return folder;
}

/** No worker runs, so that a test decides what happens when. Everything is done twice at once, as two workers might. */
async function work(processor): Promise<void> {
  const payloads = await processor.unfinished();
  await Promise.all([...payloads, ...payloads].map((payload) => processor.process(payload)));
}

async function workAll(): Promise<void> {
  for (const processor of [sourceProcessor, jobProcessor, deliveryProcessor]) await work(processor);
}

const add = (settings: object, secret = "") =>
  operations.addConnection(systemActor, { projectId: project.projectId, name: "Test", settings, secret });

async function api(method: string, address: string, body?: BodyInit) {
  const url = new URL(`http://localhost/api/v1/${address}`);
  const request = new Request(url, { method, body, headers: { authorization: `Bearer ${key}` } });
  return (await handle(request, { params: Promise.resolve({ path: url.pathname.split("/").slice(3) }) })).json();
}

const outcomes = async () =>
  Object.fromEntries(
    (await api("GET", "documents")).results.map((each) => [each.name, each.values?.code ?? each.error]),
  );

async function startAfresh(): Promise<void> {
  await db().connection.deleteMany();
  for (const { id } of await db().batch.findMany()) await project.as("deleteBatch", { batchId: id });
}

beforeAll(async () => {
  scratch = await mkdtemp(path.join(tmpdir(), "doctune-connections-"));
  const folder = await newFolder();
  await writeFile(
    path.join(folder, "schema.json"),
    JSON.stringify({ type: "object", properties: { code: { type: "string" } } }),
  );
  for (const code of ["K101", "K102", "K103"]) {
    await writeFile(path.join(folder, `${code}.pdf`), await order(code));
    await writeFile(path.join(folder, `${code}.json`), JSON.stringify({ code }));
  }
  project = await ordersProject(folder);
  const configId = await project.writeConfig({ fields: { code: { pattern: "K\\d+" } } });
  for (const payload of await evaluationProcessor.unfinished()) await evaluationProcessor.process(payload);
  await project.approve(configId);
  await project.as("setProcessing", { percent: 10 });
  ({ key } = await project.as("createApiKey", { name: "Test" }));
});
afterAll(() => rm(scratch, { recursive: true, force: true }));

describe("sources", () => {
  test("a folder gives each whole file once, whatever happens to its batch", async () => {
    await startAfresh();
    const folder = await newFolder();
    const at = (name: string) => path.join(folder, name);
    await mkdir(at("sub"));
    await writeFile(at("sub/a.pdf"), await order("K2"));
    await writeFile(at("b.pdf.part"), (await order("K3")).subarray(0, 100));
    await writeFile(at("notes.doc"), "Not a document");
    await symlink(homePath("secret"), at("link.pdf"));
    await add({ kind: "from-folder", path: folder, quietSeconds: 3600 });
    await workAll();
    expect(await outcomes()).toEqual({});

    await startAfresh();
    await add({ kind: "from-folder", path: folder, quietSeconds: 0 });
    await workAll();
    await utimes(at("sub/a.pdf"), 1, 1);
    await workAll();
    expect(await outcomes()).toEqual({ "sub/a.pdf": "K2", "notes.doc": expect.any(String) });
    expect(await db().job.count()).toBe(2);

    for (const { id } of await db().batch.findMany()) await project.as("deleteBatch", { batchId: id });
    await workAll();
    expect(await outcomes()).toEqual({});
    await writeFile(at("sub/a.pdf"), await order("K44"));
    await workAll();
    expect(await outcomes()).toEqual({ "sub/a.pdf": "K44" });

    await rm(folder, { recursive: true });
    await workAll();
    expect((await project.as("listConnections"))[0].problem).toContain("it does not exist");
    expect((await getStanding(project.admin, { projectId: project.projectId })).failingConnections).toBe(1);
  });

  test("a folder's backlog does not hold up a document that is sent after it", async () => {
    await startAfresh();
    const folder = await newFolder();
    for (const code of ["K5", "K6", "K7"]) await writeFile(path.join(folder, `${code}.pdf`), await order(code));
    await add({ kind: "from-folder", path: folder, quietSeconds: 0 });
    await work(sourceProcessor);
    const { id } = await api("POST", "documents?wait=0", await order("K8"));
    const queue = await jobProcessor.unfinished();
    const { priority } = queue.find(({ jobId }) => jobId === id);
    expect([queue.length, queue.filter((each) => each.priority > priority).length]).toEqual([4, 2]);
  });

  test.runIf(hasDovecot)("a mailbox gives each message's attachments once, and stays unread", async () => {
    await startAfresh();
    const mailbox = await startMailbox();
    try {
      const mail = emlOf("March", [{ name: "a.pdf", bytes: await order("K5") }]);
      for (const message of [mail, mail, emlOf("Thanks", [])]) await mailbox.client.append("INBOX", message);
      await add(mailbox.settings, mailbox.password);
      await workAll();
      await workAll();
      expect(await outcomes()).toEqual({ "March.eml/a.pdf": "K5", "Thanks.eml": "This e-mail has no attachment." });
      expect(await db().job.findMany({ where: { status: "done" } })).toMatchObject([
        {
          reference: expect.stringContaining("@example.com"),
          metadata: { from: "billing@example.com", subject: "March" },
        },
      ]);
      expect(await mailbox.client.status("INBOX", { unseen: true })).toMatchObject({ unseen: 3 });
      expect(JSON.stringify(await db().connection.findMany())).not.toContain(mailbox.password);
      await expect(add(mailbox.settings, "wrong")).rejects.toThrow("refused the user's name or password");
    } finally {
      await mailbox.stop();
    }
  });

  test.runIf(hasSeaweed)("a bucket gives each object once, and takes the results beside them", async () => {
    await startAfresh();
    const { env, object, stop } = await startBucket(path.join(scratch, "s3"));
    try {
      const bucket = { url: env.DOCTUNE_S3_URL, accessKeyId: env.AWS_ACCESS_KEY_ID, prefix: "in/", isPrivate: true };
      await object(`in/${encodeURIComponent("R&D 1+1 é.pdf")}`, { method: "PUT", body: await order("K6") });
      await object("other/b.pdf", { method: "PUT", body: await order("K7") });
      await expect(add({ kind: "from-bucket", ...bucket }, "wrong")).rejects.toThrow("answered 403");
      for (const kind of ["from-bucket", "to-bucket"]) await add({ kind, ...bucket }, env.AWS_SECRET_ACCESS_KEY);
      await workAll();
      await workAll();
      const { results } = await api("GET", "documents");
      expect(results).toMatchObject([{ reference: "in/R&D 1+1 é.pdf", values: { code: "K6" } }]);
      expect(await (await object(`in/${results[0].id}.json`)).json()).toEqual(results[0]);
    } finally {
      stop();
    }
  });
});

test("an e-mail's attachments are read by an import and by the command line", async () => {
  const mail = emlOf("April", [{ name: "a.pdf", bytes: await order("K8") }]);
  await project.upload("April.eml", mail);
  for (const payload of await importProcessor.unfinished()) await importProcessor.process(payload);
  expect(await db().document.count({ where: { name: "April.eml/a.pdf" } })).toBe(1);

  const [source, out] = [path.join(scratch, "April.eml"), await newFolder()];
  await writeFile(source, mail);
  expect(await doctune(homePath(), ["read", source, "--out", out, "--format", "text"])).toMatchObject({ code: 0 });
  expect(await readFile(path.join(out, "April/a.pdf.txt"), "utf8")).toContain("K8");
});

test("destinations hear of each outcome, under one id until it arrives", async () => {
  await startAfresh();
  const [receiver, folder] = [await startReceiver(), await newFolder()];
  const { connectionId, signingKey } = await add({ kind: "webhook", url: receiver.url, isPrivate: true });
  await add({ kind: "to-folder", path: folder });
  const events = () => receiver.events(signingKey);
  const hurry = () =>
    db()
      .delivery.updateMany({ where: { dueAt: { not: null } }, data: { dueAt: new Date(0) } })
      .then(workAll);

  receiver.status = 302;
  const { id: jobId } = await api("POST", 'documents?wait=0&reference=PO-7&metadata={"site":3}', await order("K9"));
  await workAll();
  await workAll();
  expect(await project.as("listDeliveries", { connectionId })).toMatchObject([
    { attempts: 1, isDelivered: false, problem: expect.stringContaining("answered 302") },
  ]);
  receiver.status = 200;
  await hurry();
  const [first, second] = events();
  expect(second).toEqual(first);
  expect(first).toMatchObject({
    type: "document.automated",
    data: { id: jobId, reference: "PO-7", metadata: { site: 3 }, values: { code: "K9" } },
  });

  const { documentId } = await project.as("openReview", { jobId });
  for (const value of ["K", "K10"]) {
    const { label } = await project.as("getReview", { documentId });
    const [place] = Object.keys(label);
    const changes = changesTo(label, { [place]: { ...label[place], state: "confirmed", value } });
    await project.as("saveLabel", { documentId, changes });
  }
  await hurry();
  await project.as("rejectDocument", { jobId, reason: "Not ours" });
  await hurry();
  await project.as("rejectDocument", { jobId, reason: null });
  await api("POST", "documents?wait=0", "Not a document");
  await hurry();
  await project.as("replayDeliveries", { connectionId, deliveryId: first.id });
  await hurry();
  const later = events()
    .slice(2)
    .map(({ id, type, data }) => `${type} ${data.values?.code ?? data.rejection}${id === first.id ? " again" : ""}`);
  expect(later.sort()).toEqual([
    "document.automated K10 again",
    "document.failed null",
    "document.rejected Not ours",
    "document.reviewed K10",
    "document.reviewed K10",
  ]);
  expect(await readdir(folder)).toHaveLength(2);
  expect(JSON.parse(await readFile(path.join(folder, `${jobId}.json`), "utf8")).values).toEqual({ code: "K10" });

  // An attempt that died with its worker is made again, and the last one that fails is the end.
  receiver.status = 500;
  await db().delivery.update({ where: { id: first.id }, data: { attempts: 9, dueAt: new Date(0) } });
  await workAll();
  expect((await project.as("listDeliveries", { connectionId }))[0]).toMatchObject({
    id: first.id,
    attempts: 10,
    dueAt: null,
  });
  receiver.stop();
});

test("only an admin of the installation allows a folder or a private address", async () => {
  await startAfresh();
  const receiver = await startReceiver();
  const { port } = new URL(receiver.url);
  const refused = [
    { kind: "from-folder", path: scratch },
    { kind: "to-folder", path: scratch },
    { kind: "webhook", url: receiver.url, isPrivate: true },
    ...["127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]", "2130706433"].map((host) => ({
      kind: "webhook",
      url: `https://${host}:${port}`,
    })),
    { kind: "from-bucket", url: receiver.url, accessKeyId: "a" },
    { kind: "from-mailbox", host: "localhost", port: Number(port), user: "a" },
  ];
  for (const settings of refused)
    await expect(project.as("addConnection", { name: "A", settings, secret: "b" })).rejects.toMatchObject({
      code: "forbidden",
    });
  await expect(add({ kind: "from-folder", path: path.dirname(homePath()) })).rejects.toThrow(
    "apart from DocTune's own",
  );

  // A name that was public when it was added may later lead to this machine.
  const { connectionId, signingKey } = await add({ kind: "webhook", url: receiver.url, isPrivate: true });
  await db().connection.updateMany({ data: { settings: { kind: "webhook", url: receiver.url } } });
  await api("POST", "documents?wait=0", await order("K11"));
  await workAll();
  expect((await project.as("listDeliveries", { connectionId }))[0].problem).toContain("private network");
  expect(receiver.events(signingKey)).toEqual([]);
  receiver.stop();
});

test("the API lists documents a page at a time, in the order in which they changed", async () => {
  await startAfresh();
  for (const code of ["K1", "K2", "K3"])
    await api("POST", `documents?wait=0&name=${code}&reference=${code}`, await order(code));
  await workAll();
  const { results, next } = await api("GET", "documents?limit=2");
  await project.as("rejectDocument", { jobId: results[0].id, reason: "Twice" });
  const rest = await api("GET", `documents?limit=2&cursor=${next}`);
  expect([...results, rest.results[0]].map(({ name }) => name).sort()).toEqual(["K1", "K2", "K3"]);
  expect(rest).toMatchObject({ results: [{}, { id: results[0].id, review: "rejected", values: null }], next: null });
  expect((await api("GET", `documents?changedSince=${rest.results[1].changedAt}`)).results).toHaveLength(1);
  expect((await api("GET", "documents?reference=K2")).results).toMatchObject([{ name: "K2" }]);
  expect(await api("GET", "batches?limit=1")).toMatchObject({ batches: [{ documents: 1 }], total: 3 });
  for (const query of ["metadata=[1]", `metadata={"a":"${"x".repeat(2000)}"}`, "questions=Why"])
    expect((await api("POST", `documents?${query}`, await order("K4"))).error.message, query).toMatch(
      /[mM]etadata|questions/,
    );
});

test("a config that answers questions takes them with the documents", async () => {
  await startAfresh();
  const fields = [
    { name: "question", kind: "question" },
    { name: "answer", kind: "text" },
  ];
  const config = await db().config.findFirstOrThrow();
  const yaml = JSON.stringify({
    schema: { task: "extraction", fields: fields.map((field) => ({ ...field, id: field.name })) },
  });
  await db().config.update({ where: { id: config.id }, data: { yaml, forgotten: 1 } });
  expect((await api("POST", "documents", await order("K12"))).error.message).toContain("send them with the documents");
  await api("POST", "documents?wait=0&questions=What is the code?", await order("K12"));
  await workAll();
  expect((await api("GET", "documents")).results).toMatchObject([
    { status: "done", values: { question: "What is the code?" } },
  ]);
});
