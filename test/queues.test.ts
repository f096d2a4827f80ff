import { spawn } from "node:child_process";
import { once } from "node:events";
import { build } from "esbuild";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { poolSettings } from "@/lib/server/connection";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { homePath, installedPath } from "@/lib/server/home";
import { consume, enqueue } from "@/lib/server/queues";
import { executeRun } from "@/lib/server/runs/execute-run";
import { writeEntry } from "@/lib/server/store/run-journal";
import { useDatabase } from "./database";
import { ordersProject, until } from "./orders-project";
import { writeSecretOrders } from "./traces";

useDatabase();

test("work of any kind that keeps crashing its worker is given up, unless it is getting on", async () => {
  await writeSecretOrders(homePath("orders"));
  const project = await ordersProject(homePath("orders"));
  const configId = await project.writeConfig({ method: "names" });
  await evaluationProcessor.process((await evaluationProcessor.unfinished())[0]);
  await project.approve(configId);
  await db().$executeRaw`DELETE FROM bullmq.job`;
  await project.send();
  await project.writeConfig({ method: "learned" });
  await project.upload("order.pdf", Buffer.from("Never read"));
  const { id: runId } = await project.as("startRun", { brief: { iterations: 1 } });

  const outfile = installedPath("node_modules/.cache/crashing-worker.mjs");
  await build({
    entryPoints: ["test/crashing-worker.ts"],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  /** Starts the worker, kills it once `isTime`, and returns the kinds of work that it took up. */
  async function life(isTime: (taken: string[]) => unknown) {
    const worker = spawn(process.execPath, [outfile], { stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => void worker.kill("SIGKILL"));
    const taken: string[] = [];
    worker.stdout.on("data", (lines) => taken.push(...String(lines).trim().split("\n")));
    await until(() => isTime(taken));
    worker.kill("SIGKILL");
    await once(worker, "exit");
    return taken.sort();
  }
  const failures = async () => [
    (await db().job.findFirstOrThrow()).failure,
    (await db().evaluationRequest.findFirstOrThrow()).failure,
    (await db().import.findFirstOrThrow()).notes[0],
    (await db().project.findFirstOrThrow()).draftFailure,
  ];

  expect(await life((taken) => taken.length === 5)).toEqual(["draft", "evaluation", "import", "process", "run"]);
  await writeEntry(runId, { kind: "notice", text: "It got this far." });
  expect(await life(async (taken) => taken.length > 0 && (await failures()).every(Boolean))).toEqual(["run"]);
  const message = "The worker crashed each time that it worked on this.";
  expect(await failures()).toEqual(Array(4).fill(message));
  expect(await life(() => db().run.count({ where: { status: "paused", message } }))).toEqual([]);

  await project.as("resumeRun", { runId });
  await executeRun(runId);
  expect(await project.as("getRun", { runId })).toMatchObject({ status: "finished" });
});

test("work that an emptied queue hands out again is not begun twice by the worker that has it", async () => {
  await db().$executeRaw`DELETE FROM bullmq.job`;
  const begun: string[] = [];
  const held = new AbortController();
  const stop = consume("run", {
    concurrency: 3,
    process: ({ runId }) => {
      begun.push(runId);
      return once(held.signal, "abort");
    },
    giveUp: async () => {},
    unfinished: async () => [],
  });
  await enqueue("run", { runId: "first" });
  await until(() => begun.length === 1);
  await db().$executeRaw`DELETE FROM bullmq.job`;
  await enqueue("run", [{ runId: "first" }, { runId: "second" }]);
  await until(() => begun.includes("second"));
  held.abort();
  await stop();
  expect(begun).toEqual(["first", "second"]);
});

test("a pool's connection that is lost while it is in use fails its query, and not the process", async () => {
  const pool = new pg.Pool(poolSettings());
  const client = await pool.connect();
  const ended = new Promise((resolve) => client.once("end", resolve));
  await expect(client.query("SELECT pg_terminate_backend(pg_backend_pid())")).rejects.toThrow("terminating");
  await ended;
  expect(client.listenerCount("error")).toBe(1);
  client.release(true);
  await pool.end();
});
