// Kills real processes at seeded moments. DOCTUNE_CRASHES sets how many times, and DOCTUNE_SEED which moments.
import { spawn, spawnSync } from "node:child_process";
import { readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { request, test } from "@playwright/test";
import getPort from "get-port";
import yauzl from "yauzl";
import { seededRandom } from "@/lib/random";
import { writeSample } from "@/lib/sample/write-sample";
import { processesOf, startServer } from "@/test/server";
import { callAs, expect, join, temporaryHome } from "./fixtures";

const CRASHES = Number(process.env.DOCTUNE_CRASHES ?? 4);
const SEED = Number(process.env.DOCTUNE_SEED ?? 1);
const PATIENCE = { timeout: 120_000 };

/** The queues are on Redis where the machine has it, and otherwise in Postgres. */
const backends = ["Postgres", ...(spawnSync("redis-server", ["--version"]).status === 0 ? ["Redis"] : [])];

/** Asks until the server acknowledges, as a client would. */
async function insist<Result>(ask: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE.timeout; ; await sleep(200)) {
    try {
      return await ask();
    } catch (error) {
      if (Date.now() > deadline || /"code":"(?!unavailable)/.test(error.message)) throw error;
    }
  }
}

const until = <Result>(ask: () => Promise<Result>, isDone: (result: Result) => boolean) =>
  insist(async () => {
    const result = await ask();
    if (!isDone(result)) throw new Error(`Still unfinished: ${JSON.stringify(result).slice(0, 300)}`);
    return result;
  });

/** A Redis that keeps nothing, so that killing it also empties it. */
async function forgetfulRedis() {
  const port = await getPort();
  const start = () =>
    spawn("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""], { stdio: "ignore" });
  let server = start();
  return {
    url: `redis://127.0.0.1:${port}`,
    crash() {
      server.once("exit", () => {
        server = start();
      });
      server.kill("SIGKILL");
    },
    stop: () => server.kill(),
  };
}

for (const backend of backends) {
  test(`kill -9 loses nothing and changes no result, with queues in ${backend}`, async () => {
    test.setTimeout(600_000 + CRASHES * 20_000);
    const home = await temporaryHome();
    const redis = backend === "Redis" ? await forgetfulRedis() : undefined;
    const server = await startServer(home, ["--no-sample"], {
      REDIS_URL: redis?.url ?? "",
      DOCTUNE_LOG_LEVEL: process.env.DOCTUNE_LOG_LEVEL ?? "silent",
    });
    const client = await request.newContext({ baseURL: server.url });
    const call = callAs(client);
    await writeSample(path.join(home, "sample"), { documents: 10, scans: 0 });
    const names = (await readdir(path.join(home, "sample"), { recursive: true })).filter((name) => name.includes("."));
    const bytesOf = (name: string) => readFile(path.join(home, "sample", name));

    async function importSample() {
      const { id: projectId } = await insist(() => call("createProject", { name: "Crashes" }));
      const { id: importId } = await insist(() => call("startImport", { projectId }));
      for (const name of names) {
        const upload = async () =>
          client.put(`/api/projects/${projectId}/imports/${importId}/files`, {
            params: { name },
            data: await bytesOf(name),
          });
        // A conflict means that an earlier try arrived, though its answer did not.
        await until(upload, (response) => [200, 409].includes(response.status()));
      }
      await insist(() => call("submitImport", { projectId, importId }));
      const { status } = await until(
        () => call("getImport", { projectId, importId }),
        ({ status }) => status !== "importing",
      );
      expect(status).toBe("finished");
      return projectId;
    }

    async function optimize(projectId: string) {
      const { id: runId } = await insist(() => call("startRun", { projectId, brief: { iterations: 4 } }));
      const run = await until(
        () => call("getRun", { projectId, runId }),
        ({ endedAt }) => endedAt !== null,
      );
      const log = run.iterations.map(({ number, title, kept, eval: tuning, test }) => [
        number,
        title,
        kept,
        tuning.accuracy,
        test?.accuracy,
      ]);
      const configId = run.iterations.findLast(({ kept }) => kept).config.id;
      const download = () => client.get(`/api/projects/${projectId}/configs/${configId}/download`);
      const zip = await yauzl.fromBufferPromise(await (await until(download, (response) => response.ok())).body());
      const files = [];
      for await (const { fileName, crc32 } of zip.eachEntry()) files.push([fileName, crc32]);
      return {
        configId,
        outcome: { status: run.status, snapshot: [run.snapshot.evalDocuments, run.snapshot.testDocuments], log, files },
      };
    }

    async function processBatch(key: string, idempotencyKey: string) {
      const multipart = new FormData();
      for (const name of names.filter((name) => name.endsWith(".pdf")))
        multipart.append("file", new Blob([await bytesOf(name)]), name);
      const headers = { authorization: `Bearer ${key}`, "idempotency-key": idempotencyKey };
      const send = async () => (await client.post("/api/v1/batches?wait=2", { headers, multipart })).json();
      return (await until(send, ({ queued }) => queued === 0)).results.map(({ name, status, values }) => ({
        name,
        status,
        values,
      }));
    }

    try {
      await join(client, server.adminLink, "Admin");
      const projectId = await importSample();
      const calm = await optimize(projectId);
      await call("approveConfig", { projectId, configId: calm.configId, seen: 0 });
      const { key } = await call("createApiKey", { projectId, name: "Crashes" });
      const calmBatch = await processBatch(key, "calm");
      const [{ id: documentId }] = (await call("listDocuments", { projectId })).documents;
      const before = await call("getReview", { projectId, documentId });
      const place = Object.keys(before.label).find((place) => /^\/[^/]*number$/.test(place));

      let crashing = true;
      async function repeat(work: (round: number) => Promise<unknown>): Promise<number> {
        let rounds = 0;
        while (crashing) await work(rounds++);
        return rounds;
      }
      async function crash() {
        const random = seededRandom(SEED);
        const victims = [...(redis ? ["redis"] : []), "worker", "postgres", "web"];
        for (let count = 0; count < CRASHES; count++) {
          await until(
            () => client.get("/health"),
            (response) => response.ok(),
          );
          await sleep(500 + random() * 3000);
          const victim = victims[count % victims.length];
          if (victim === "redis") redis.crash();
          else process.kill(await until(async () => processesOf(server)[victim], Boolean), "SIGKILL");
        }
        crashing = false;
      }

      const entryAt = (edit: number) =>
        edit < 0 ? before.label[place] : { ...before.label[place], value: `edit ${edit}` };
      const [, runs, batches, edits] = await Promise.all([
        crash(),
        repeat(async () => expect((await optimize(await importSample())).outcome).toEqual(calm.outcome)),
        repeat(async (round) => {
          expect(await processBatch(key, `round ${round}`)).toEqual(calmBatch);
          await sleep(500);
        }),
        repeat(async (edit) => {
          const changes = [{ place, before: entryAt(edit - 1), after: entryAt(edit) }];
          // A conflict would mean that the edit before this one was acknowledged and then lost.
          expect((await insist(() => call("saveLabel", { projectId, documentId, changes }))).conflicts).toEqual([]);
          await sleep(500);
        }),
      ]);
      console.log(`${CRASHES} crashes over ${runs} imports and runs, ${batches} batches and ${edits} edits`);

      const after = await insist(() => call("getReview", { projectId, documentId }));
      expect([after.revision, after.label[place]]).toEqual([before.revision + edits, entryAt(edits - 1)]);
      expect((await insist(() => call("listBatches", { projectId }))).total).toBe(1 + batches);
    } finally {
      await server.stop();
      redis?.stop();
      await rm(home, { recursive: true, force: true });
    }
  });
}
