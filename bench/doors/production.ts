// The features of a project that is at work.
import { mkdir, readdir } from "node:fs/promises";
import { range } from "es-toolkit";
import { doctune } from "@/bench/benchmark";
import { growBatch } from "@/bench/grow-project";
import { until } from "@/bench/session";
import { formatCount } from "@/lib/format";
import { changesTo } from "@/lib/labels/changes";
import { db } from "@/lib/server/db";
import { startReceiver } from "@/test/webhook-receiver";
import { type Part, sending } from "./site";

/** Names of three made-up words, none of which is a vendor of the sample. */
function tableOf(rows: number): Buffer {
  const word = (number: number) =>
    [...number.toString(26).padStart(3, "0")].map((digit) => `${"bcdfghjklmnpqrstvwxzbcdfgh"[parseInt(digit, 26)]}a`);
  const name = (row: number) => [row % 397, row % 401, row % 409].map((each) => word(each).join("")).join(" ");
  return Buffer.from(["Id,Name", ...range(rows).map((row) => `V${row},${name(row)} Ltd`)].join("\n"));
}

/** Leaves a batch of `size.results` documents, all of which wait for a match. */
export const lookups: Part = async ({ site: { call, api, newFiles, projectId }, size, time }) => {
  const [table, rows] = [tableOf(size.tableRows), formatCount(size.tableRows, "row")];
  const { fields } = await call("listLookups", { projectId });
  const place = fields.find(({ name }) => name === "vendor")?.place ?? "";
  const lookup = { projectId, name: "vendor" };
  const file = { fileName: "vendors.csv", base64: table.toString("base64"), idColumn: "Id", textColumn: "Name" };
  await time("Adding a look-up", "web", rows, () => call("addLookup", { ...lookup, ...file, place }));
  const search = () => call("searchLookup", { ...lookup, query: "babada bacafa" });
  await time("The first search of a look-up", "web", rows, search);
  await time("The next search", "web", rows, search);

  const files = await newFiles(size.files);
  await time("A batch, with a look-up", "API", formatCount(files.length, "file"), () =>
    api("batches?wait=300", sending(files)),
  );
  await growBatch(size.results);
  await db().$executeRaw`ANALYZE`;
  await time("Replacing the table", "API", `${rows}, ${size.results.toLocaleString("en")} waiting`, () =>
    api("lookups?lookup=vendor", sending([["vendors.csv", table]])),
  );
};

export const reviewing: Part = async ({ site: { call, get, api, projectId }, size, time }) => {
  const input = formatCount(size.results, "result");
  const { id: batchId } = await db().batch.findFirstOrThrow();
  const { id: userId } = await db().user.findFirstOrThrow();
  await db().member.create({ data: { projectId, userId, role: "admin" } });
  const process = `/projects/${projectId}/process`;
  await time("The Process page", "web", input, () => get(process));
  await time("A batch's page", "web", input, () => get(`${process}/${batchId}`));
  await time("The queue's figures", "web", input, () => call("getReviewQueue", { projectId }));
  const next = await time("The next review", "web", input, () => call("getNextReview", { projectId }));
  const job = { projectId, jobId: next.jobId ?? "" };
  await time("Skipping one, and the next", "web", input, () =>
    call("skipDocument", job).then(() => call("getNextReview", { projectId, after: job.jobId })),
  );
  await time("Assigning a batch", "web", input, () => call("assignDocuments", { projectId, batchId, userId }));
  await time("Choosing a row", "web", input, () => call("chooseMatch", { ...job, name: "vendor", row: "V1" }));
  await time("Removing the look-up", "web", input, () => call("removeLookup", { projectId, name: "vendor" }));

  await time("Listing every result", "API", input, async () => {
    for (let cursor: string | null = ""; cursor !== null; )
      cursor = JSON.parse(await api(`documents?limit=1000${cursor && `&cursor=${cursor}`}`)).next;
  });
  for (const format of ["json", "csv", "xlsx"])
    await time(`Downloading a batch as ${format}`, "API", input, () =>
      api(`batches/${batchId}/download?format=${format}`),
    );
};

/** Reviewers correct one field, and the run that this sets off is timed until its winner has been compared. */
export const challenger: Part = async ({ site: { call, projectId }, size, time }) => {
  const { fields } = await call("listLookups", { projectId });
  const place = fields.find(({ name }) => name === "vendor")?.place ?? "";
  const jobs = await db().job.findMany({ orderBy: { position: "asc" }, take: size.reviews });
  const input = formatCount(jobs.length, "review");
  await time("Opening and saving reviews", "web", input, async () => {
    for (const { id: jobId } of jobs) {
      const ids = { projectId, documentId: (await call("openReview", { projectId, jobId })).documentId };
      const { label } = await call("getReview", ids);
      const confirmed = Object.entries(label).map(([at, { value }]) => [
        at,
        { state: "confirmed", origin: "person", value: at === place ? String(value).split(" ")[0] : value },
      ]);
      await call("saveLabel", { ...ids, changes: changesTo(label, Object.fromEntries(confirmed)) });
    }
  });
  await time("A challenger", "worker", input, async () => {
    await call("setImprovement", { projectId, runsAfter: 5 });
    await until(async () => (await db().challenge.count({ where: { endedAt: { not: null } } })) > 0);
  });
  const { failure } = await db().challenge.findFirstOrThrow();
  if (failure) throw new Error(failure);
  await call("setImprovement", { projectId, runsAfter: null });
};

export const connections: Part = async ({ site, size, time }) => {
  const { call, at, projectId } = site;
  const input = formatCount(size.files, "file");
  await call("setProcessing", { projectId, percent: 0 });

  const sent = await site.newFolder("sent", size.files);
  process.env.DOCTUNE_API_KEY = site.key;
  await time("doctune process", "command line", input, () =>
    doctune(["process", sent, "--out", at("processed"), "--server", site.url], site.home),
  );

  const [receiver, inbox] = [await startReceiver(), await site.newFolder("inbox", size.files)];
  try {
    await mkdir(at("outbox"));
    const add = (settings: Parameters<typeof call<"addConnection">>[1]["settings"]) =>
      call("addConnection", { projectId, name: settings.kind, settings });
    await add({ kind: "webhook", url: receiver.url, isPrivate: true });
    await add({ kind: "to-folder", path: at("outbox") });
    await time("From a folder to a webhook and a folder", "worker", input, async () => {
      const { connectionId } = await add({ kind: "from-folder", path: inbox, quietSeconds: 0 });
      await until(async () => (await db().connection.count({ where: { id: connectionId, checkedAt: null } })) === 0);
      await until(async () => (await db().job.count({ where: { status: "queued" } })) === 0);
      await until(async () => (await db().delivery.count({ where: { deliveredAt: null } })) === 0);
    });
    if ((await readdir(at("outbox"))).length === 0) throw new Error("No result was delivered.");
    await time("The page of connections", "web", input, () => site.get(`/projects/${projectId}/process/connections`));
  } finally {
    receiver.stop();
  }
};

export const deleting: Part = async ({ site: { api }, size, time }) => {
  const { id } = await db().batch.findFirstOrThrow({ orderBy: { createdAt: "asc" } });
  await time("Deleting a batch", "API", formatCount(size.results, "result"), () =>
    api(`batches/${id}`, { method: "DELETE" }),
  );
};
