import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { saveEndpoint } from "@/lib/server/model-endpoints/save-endpoint";
import { systemActor } from "@/lib/server/permissions";
import { edit, FINISH, GOOD_EDIT, writeOrders } from "@/test/agent-project";
import { createActor, useDatabase } from "@/test/database";
import { connect } from "@/test/mcp-client";
import { type Scripted, startModelServer } from "@/test/model-server";
import { executeRun } from "./execute-run";
import { getRun } from "./get-run";
import { sendNote } from "./send-note";
import { createRun } from "./start-run";

useDatabase();

let projectId: string;
let hashes: Awaited<ReturnType<typeof writeOrders>>["hashes"];
beforeAll(async () => {
  const orders = await writeOrders(homePath());
  ({ hashes } = orders);
  ({ projectId } = await projectFromFolder(systemActor, orders.folder, { seed: 1 }));
});

describe("an outside agent", () => {
  test("drives a run with the same tools and guardrails, and another can take it up", async () => {
    const one = await connect(await createActor({ projectId, role: "analyst" }));
    const briefing = await one.use(["start_run", { project: projectId, searchFirst: false }]);
    const number = Number(/This is run (\d+)/.exec(briefing)?.[1]);
    const ids = { projectId, runId: (await db().run.findFirstOrThrow({ where: { projectId, number } })).id };
    expect(await one.use(["read_document", { document: hashes.test[0] }])).toContain("Refused: No tuning document");
    expect(
      await one.use(["patch_config", { patch: { extract: { fields: { code: { pattern: "(EK73001)" } } } } }]),
    ).toContain("a labelled value");
    expect(await one.use(["start_run", { project: projectId, brief: { spendLimit: 99 } }])).toContain("Refused");
    await sendNote(systemActor, { ...ids, text: "Look at the stamp." });
    expect(await one.use(GOOD_EDIT[0])).toContain("Look at the stamp.");

    const two = await connect(systemActor);
    expect(await two.use(["open_run", { project: projectId, run: number }])).toContain("another agent has it open");
    await one.leave();
    expect(await getRun(systemActor, ids)).toMatchObject({ status: "paused" });
    expect(await two.use(["open_run", { project: projectId, run: number }])).toContain("Draft edits, not measured yet");
    expect(await two.use(GOOD_EDIT[1])).toContain("KEPT");
    expect(await two.use(FINISH)).toContain("The run has ended.");
    expect(await getRun(systemActor, ids)).toMatchObject({ status: "finished", best: 1 });
    expect(await two.use(["overview"])).toContain("Refused: The run has ended");
  });

  test("has a discarded edit scored on the test set, unless that would take reading it again", async () => {
    const { use } = await connect(systemActor);
    await use(["start_run", { project: projectId, searchFirst: false, brief: { seed: 3 } }]);
    for (const patch of [{ read: { zoom: 1.5 } }, { extract: { learner: { blanks: "rarely" } } }])
      for (const call of edit("Try", patch)) await use(call);
    await use(FINISH);
    const { id: runId } = await db().run.findFirstOrThrow({ where: { brief: { path: ["seed"], equals: 3 } } });
    const { iterations } = await getRun(systemActor, { projectId, runId });
    expect(iterations.map(({ kept, test }) => ({ kept, isScored: !!test }))).toEqual([
      { kept: true, isScored: true },
      { kept: false, isScored: false },
      { kept: false, isScored: true },
    ]);
  });

  test("polls a long call, can cancel one, and starts no second run by trying again", async () => {
    let answer = (_: Scripted) => {};
    const held = new Promise<Scripted>((resolve) => {
      answer = resolve;
    });
    const server = await startModelServer(() => held);
    onTestFinished(server.close);
    const { key, ...settings } = server.endpoint({ concurrency: 1 });
    await saveEndpoint(systemActor, { settings, key });
    const { request, use } = await connect(systemActor, { models: ["scripted"], patience: { call: 1, wait: 50 } });

    const start = ["start_run", { project: projectId, searchFirst: false }];
    const runs = await db().run.count();
    expect(await request(start)).toBe('Still working on start_run. Call wait with {"call": 1} for its result.');
    const briefing = await use(start);
    expect((await use(start)).split("\n")[0]).toBe(briefing.split("\n")[0]);
    expect(briefing).toContain("Models that the pipeline may call: scripted");
    expect(await db().run.count()).toBe(runs + 1);

    const [patch, evaluate] = edit("Ask", {
      extract: { model: { name: "scripted" }, fields: { code: { method: "model" } } },
    });
    await use(patch);
    expect(await request(evaluate)).toContain('{"call": 4}');
    await vi.waitUntil(() => server.requests.length === 1, 30_000);
    expect(await request(["cancel_call", { call: 4 }])).toContain("Still working");
    answer({ json: { code: null } });
    expect(await use(["wait", { call: 4 }])).toBe("Refused: Call 4 was cancelled.");
    expect(server.requests).toHaveLength(1);
    expect(await use(["overview"])).toContain("Draft edits, not measured yet");
  });

  test("stops the work of a request that its client cancels", async () => {
    const { request, use } = await connect(systemActor, { patience: { call: 600_000, wait: 600_000 } });
    const cancelling = new AbortController();
    const started = request(["start_run", { project: projectId, brief: { seed: 7 } }], cancelling.signal);
    const run = () =>
      db().run.findFirst({ where: { brief: { path: ["seed"], equals: 7 } }, include: { iterations: true } });
    await vi.waitUntil(async () => (await run())?.status === "running", { timeout: 30_000, interval: 1 });
    cancelling.abort();
    await expect(started).rejects.toThrow();
    expect(await use(["wait", { call: 1 }])).toBe("Refused: Call 1 was cancelled.");
    expect(await run()).toMatchObject({ status: "paused", iterations: [] });
  });

  test("a run whose agent has died is put down by a worker", async () => {
    const { id: runId } = await createRun(systemActor, {
      projectId,
      brief: { optimizer: "outside", agent: { searchFirst: false } },
    });
    await db().run.update({ where: { id: runId }, data: { status: "running" } });
    await executeRun(runId);
    expect(await getRun(systemActor, { projectId, runId })).toMatchObject({
      status: "paused",
      message: expect.stringContaining("outside agent"),
    });
  });
});
