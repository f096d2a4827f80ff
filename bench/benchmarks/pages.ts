import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "@playwright/test";
import { median, range, uniqBy } from "es-toolkit";
import { type Benchmark, doctune, seconds } from "@/bench/benchmark";
import { growBatch, growProject } from "@/bench/grow-project";
import { writeMistypedSample } from "@/bench/mistyped-sample";
import { approveWinner, joinDatabase, openBrowser, openSession, type Session } from "@/bench/session";
import { db } from "@/lib/server/db";
import { enqueue } from "@/lib/server/queues";

const SIZE = { documents: 10_000, runs: 200 };
const VISITS = 20;

const row = (What: string, times: number[], first?: number) => ({
  What,
  "First, in the browser": first === undefined ? "" : Math.round(first),
  "Median ms": Math.round(median(times)),
  "95th ms": Math.round(times.toSorted((a, b) => a - b)[Math.ceil(0.95 * times.length) - 1]),
  Times: times.length,
});

/** Returns what fills each part of a page's address. */
async function seed(session: Session, sample: string) {
  const { projectId, runId: firstRunId } = await approveWinner(session);
  const { id: batchId } = await session.call("startBatch", { projectId });
  for (const name of (await readdir(join(sample, "test"))).filter((each) => each.endsWith(".pdf")).slice(0, 10)) {
    const data = await readFile(join(sample, "test", name));
    await session.client.put(`/api/projects/${projectId}/batches/${batchId}/files`, { params: { name }, data });
  }
  await session.call("getBatch", { projectId, batchId, wait: 60 });
  await growBatch(SIZE.documents);
  await growProject(projectId, SIZE);

  const [{ id: runId }] = await session.call("listRuns", { projectId });
  const { iterations, best } = await session.call("getRun", { projectId, runId });
  const [start, winner] = [0, best ?? 0].map((number) => iterations[number].config.id);
  await db().config.update({ where: { id: start }, data: { pinned: true } });
  await db().approval.updateMany({ data: { configId: winner } });
  await db().$executeRaw`VACUUM ANALYZE`;
  const { id: documentId } = await db().document.findFirstOrThrow();
  return { projectId, batchId, runId, firstRunId, documentId, configId: winner };
}

/** One more run like the given one, on its snapshot. It waits for `carryOut`. */
async function repeatRun(id: string): Promise<string> {
  const { projectId, snapshotId, brief } = await db().run.findUniqueOrThrow({ where: { id } });
  const number = (await db().run.count()) + 1;
  const run = await db().run.create({
    data: { projectId, snapshotId, number, status: "paused", brief: { ...(brief as object), seed: number } },
  });
  return run.id;
}

/** What a browser asks for to show a page: the page, its calls and its pictures. Scripts are in its cache. */
async function visit(page: Page, address: string): Promise<Request[]> {
  const requests: Request[] = [];
  const note = (request: Request) => {
    const isContent = request.resourceType() === "document" || request.url().includes("/api/");
    if (isContent && !request.url().endsWith("/events")) requests.push(request);
  };
  page.on("request", note);
  const response = await page.goto(address);
  if (!response?.ok()) throw new Error(`${address} gave ${response?.status()}`);
  await page.waitForLoadState("networkidle", { timeout: 60_000 });
  page.off("request", note);
  await page.goto("about:blank");
  return uniqBy(requests, (request) => request.url() + request.postData());
}

const endOf = (request: Request) => request.timing().startTime + request.timing().responseEnd;

/** Asks again as the browser did: each request waits for those that had been answered before it was sent. */
async function replay({ client }: Session, requests: Request[]): Promise<number> {
  const answers = new Map<Request, Promise<void>>();
  async function ask(request: Request) {
    await Promise.all(
      requests.flatMap((each) => (endOf(each) <= request.timing().startTime && answers.get(each)) || []),
    );
    await (await client.fetch(request, { failOnStatusCode: true })).dispose();
  }
  const time = await seconds(() => {
    for (const request of requests) answers.set(request, ask(request));
    return Promise.all(answers.values());
  });
  return 1000 * time;
}

/** From an iteration being written to the first frame that shows it. */
async function eventDelays(page: Page, projectId: string, runId: string): Promise<number[]> {
  await page.goto(`/projects/${projectId}/runs/${runId}`);
  const seen = await page.evaluateHandle(() => {
    const times: [count: number, at: number][] = [];
    const count = () => document.querySelectorAll("[data-iteration]").length;
    let shown = count();
    new MutationObserver(() => {
      if (count() === shown) return;
      shown = count();
      const now = shown;
      requestAnimationFrame(() => setTimeout(() => times.push([now, Date.now()])));
    }).observe(document.body, { childList: true, subtree: true });
    return times;
  });
  await carryOut(runId);
  await page.waitForTimeout(1000);
  const times = await seen.jsonValue();
  const iterations = await db().iteration.findMany({ where: { runId } });
  return iterations.map(
    ({ number, createdAt }) => (times.find(([count]) => count > number)?.[1] ?? Infinity) - createdAt.getTime(),
  );
}

async function carryOut(id: string): Promise<void> {
  await db().run.update({ where: { id }, data: { status: "queued" } });
  await enqueue("run", { runId: id });
  while (await db().run.count({ where: { id, endedAt: null } })) await sleep(100);
}

async function* measure(session: Session, page: Page, ids: Record<string, string>) {
  const { projectId, firstRunId } = ids;
  // It learns from the labels, so it is work to wait for; the page then shows its result until a label changes.
  yield row("Checking label health", [1000 * (await seconds(() => session.call("getLabelHealth", { projectId })))]);

  const delays = [];
  while (delays.length < VISITS) delays.push(...(await eventDelays(page, projectId, await repeatRun(firstRunId))));
  yield row("A run's iteration, until it is on screen", delays);

  let isMeasuring = true;
  const running = (async () => {
    while (isMeasuring) await carryOut(await repeatRun(firstRunId));
  })();
  try {
    const pages = (await readdir("app/(app)", { recursive: true }))
      .filter((file) => file.endsWith("page.tsx"))
      .map((file) => `/${file}`.replace(/\/?page\.tsx$/, "") || "/");
    for (const path of [...pages, "/projects/[projectId]/configs?all=1"].sort()) {
      const requests = await visit(
        page,
        path.replace(/\[(\w+)\]/g, (_, name) => ids[name]),
      );
      const times = [];
      for (const _ of range(VISITS)) times.push(await replay(session, requests));
      const first = Math.max(...requests.map(endOf)) - requests[0].timing().startTime;
      yield row(path.replace("/projects/[projectId]", "project"), times, first);
    }
  } finally {
    isMeasuring = false;
    await running;
  }
}

/** Every page of the app, in a large project, while a run is going. */
export const run: Benchmark = async function* ({ scratch }) {
  const [sample, home] = ["sample", "home"].map((name) => join(scratch, name));
  await writeMistypedSample(sample, { eval: 25, test: 25 });
  await doctune(["optimize", sample, "--out", join(scratch, "out"), "--iterations", "10"], home);
  const session = await openSession(home);
  const closeDatabase = await joinDatabase(home);
  const { browser, page } = await openBrowser(session);
  try {
    yield* measure(session, page, await seed(session, sample));
  } finally {
    await browser.close();
    await closeDatabase();
    await session.close();
  }
};
