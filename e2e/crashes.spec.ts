// Kills real processes at seeded moments. DOCTUNE_CRASHES sets how many times, and DOCTUNE_SEED which moments.
import { readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { request, test } from "@playwright/test";
import yauzl from "yauzl";
import { seededRandom } from "@/lib/random";
import { writeSample } from "@/lib/sample/write-sample";
import { processesOf, startServer } from "@/test/server";
import { forgetfulRedis, hasRedis } from "@/test/services";
import { connectedProject } from "./connected-project";
import { insist, until, watchedModel } from "./crashing";
import { callAs, expect, join, temporaryHome } from "./fixtures";

const CRASHES = Number(process.env.DOCTUNE_CRASHES ?? 4);
const SEED = Number(process.env.DOCTUNE_SEED ?? 1);

/** The queues are on Redis where the machine has it, and otherwise in Postgres. */
const backends = ["Postgres", ...(hasRedis ? ["Redis"] : [])];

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
    const model = await watchedModel(home);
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

    /** A config that asks `name` for two fields, and learns the rest. */
    async function askingConfig(projectId: string, name: string, method: string) {
      const { schema } = await insist(() => call("getProject", { projectId }));
      const fields = { invoice_number: { method: "model" }, vendor: { method: "model" } };
      const yaml = JSON.stringify({ schema, extract: { method, model: { name }, fields } });
      const { id: configId } = await insist(() => call("createConfig", { projectId, yaml }));
      // A try whose answer was lost has left a config too, and both would ask the same questions at once.
      await until(
        () => call("listConfigs", { projectId }),
        (configs) => configs.every(({ figure }) => figure?.measure === "test"),
      );
      return configId;
    }

    async function optimize(projectId: string) {
      const startConfigId = await askingConfig(projectId, "tuning", "names");
      const brief = { iterations: 4, models: ["tuning"] };
      const { id: runId } = await insist(async () => {
        const [started] = await call("listRuns", { projectId });
        return started ?? call("startRun", { projectId, startConfigId, brief });
      });
      const run = await until(
        () => call("getRun", { projectId, runId }),
        ({ endedAt }) => endedAt !== null,
      );
      await model.endRound("tuning");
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
      return { status: run.status, snapshot: [run.snapshot.evalDocuments, run.snapshot.testDocuments], log, files };
    }

    async function processBatch(key: string, idempotencyKey: string) {
      const multipart = new FormData();
      // A comment at its end makes each file a new one, which the model has to be asked about.
      for (const name of names.filter((name) => name.endsWith(".pdf")))
        multipart.append("file", new Blob([await bytesOf(name), `\n% ${idempotencyKey}\n`]), name);
      const headers = { authorization: `Bearer ${key}`, "idempotency-key": idempotencyKey };
      const send = async () => (await client.post("/api/v1/batches?wait=2", { headers, multipart })).json();
      const { results } = await until(send, ({ queued }) => queued === 0);
      await model.endRound("processing");
      return results.map(({ name, status, values }) => ({ name, status, values }));
    }

    let connected: Awaited<ReturnType<typeof connectedProject>> | undefined;
    try {
      await join(client, server.adminLink, "Admin");
      await call("saveEndpoint", model.endpoint);
      const projectId = await importSample();
      const calm = await optimize(projectId);
      const configId = await askingConfig(projectId, "processing", "learned");
      await model.endRound("processing");
      await call("approveConfig", { projectId, configId, seen: 0 });
      const { key } = await call("createApiKey", { projectId, name: "Crashes" });
      const calmBatch = await processBatch(key, "calm");
      expect([calm.status, ...new Set(calmBatch.map(({ status }) => status))]).toEqual(["finished", "done"]);
      const [{ id: documentId }] = (await call("listDocuments", { projectId })).documents;
      const before = await call("getReview", { projectId, documentId });
      const place = Object.keys(before.label).find((place) => /^\/[^/]*number$/.test(place));

      // What a source has given and what a destination is owed are kept in Postgres, whatever holds the queues.
      if (!redis) connected = await connectedProject({ client, folder: await temporaryHome() });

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
        repeat(async () => expect(await optimize(await importSample())).toEqual(calm)),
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
        connected && repeat(() => connected.feed().then(() => sleep(1000))),
      ]);
      console.log(`${CRASHES} crashes over ${runs} imports and runs, ${batches} batches and ${edits} edits`);
      console.log(
        `${model.counts.asked} model calls, ${model.counts.again} of them for an answer that was lost in flight`,
      );
      expect(model.counts.afterStoring, "stored answers that were paid for again").toBe(0);

      const after = await insist(() => call("getReview", { projectId, documentId }));
      expect([after.revision, after.label[place]]).toEqual([before.revision + edits, entryAt(edits - 1)]);
      expect((await insist(() => call("listBatches", { projectId }))).total).toBe(1 + batches);
      await connected?.expectEachOnce();
    } finally {
      await server.stop();
      await connected?.stop();
      redis?.stop();
      model.close();
      await rm(home, { recursive: true, force: true });
    }
  });
}
