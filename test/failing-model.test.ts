import { omit } from "es-toolkit";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { getConfig } from "@/lib/server/configs/get-config";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { getRun } from "@/lib/server/runs/get-run";
import { createRun } from "@/lib/server/runs/start-run";
import { startWorkers } from "@/worker/processors";
import { edit, FINISH, turn, writeOrders } from "./agent-project";
import { useDatabase } from "./database";
import { type Received, type Script, startModelServer } from "./model-server";
import { evaluated, type OrdersProject, ordersProject } from "./orders-project";

useDatabase();

let project: OrdersProject;
beforeAll(async () => {
  project = await ordersProject((await writeOrders(homePath())).folder);
});

async function serve(script: Script, settings = {}) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const endpoint = server.endpoint(settings);
  await Promise.all([db().endpoint.deleteMany(), db().cachedAnswer.deleteMany()]);
  await operations.saveEndpoint(systemActor, { settings: omit(endpoint, ["key"]), key: endpoint.key });
  return server;
}

const REFUSAL = { status: 400, error: { message: "Not today." } };
const ASKING = { model: { name: "scripted", maxTokens: 1000 }, fields: { code: { method: "model" } } };
const readCode = ({ last }: Received) => ({ json: { code: /Stamp (\w+)/.exec(last)?.[1] ?? null } });

async function newRun(brief = {}, startConfigId?: string) {
  const { projectId } = project;
  const agent = { optimizer: "agent", agent: { searchFirst: false } };
  const { id: runId } = await createRun(systemActor, { projectId, startConfigId, brief: { ...agent, ...brief } });
  /** Takes it as far as it goes. */
  const proceed = async () => {
    await project.as("resumeRun", { runId });
    await executeRun(runId);
    return getRun(systemActor, { projectId, runId });
  };
  return { runId, proceed };
}

describe("a run", () => {
  test.each([
    ["a time-out", () => serve(() => ({ delay: 600_000 }), { timeoutSeconds: 0.05 }), "gave no answer within"],
    ["a 404", () => serve(() => ({ status: 404, error: { message: "No such thing." } })), "No such thing."],
    ["a refusal", () => serve(() => REFUSAL), "Not today."],
    ["a removed endpoint", () => db().endpoint.deleteMany(), "No model is set up."],
    ["the monthly cap", () => db().modelAccess.updateMany({ data: { monthlyCap: 0 } }), "monthly cap of $0"],
  ])("pauses at %s, says why, and goes on once that is mended", async (_, breakIt, reason) => {
    await serve([]);
    const { proceed } = await newRun();
    await breakIt();
    expect(await proceed()).toMatchObject({ status: "paused", message: expect.stringContaining(reason) });
    await db().modelAccess.updateMany({ data: { monthlyCap: 100 } });
    await serve([turn(FINISH)]);
    expect((await proceed()).status).toBe("finished");
  });

  test("keeps no score of refused calls: the search pauses, and the agent is told", async () => {
    await serve(() => REFUSAL);
    const searching = await (await newRun({ optimizer: "search", models: ["scripted"], iterations: 6 })).proceed();
    expect(searching).toMatchObject({ status: "paused", message: expect.stringContaining("Not today.") });
    expect(await db().prediction.count({ where: { failure: { not: null } } })).toBe(0);

    const turns = [turn(...edit("Ask", { extract: ASKING })), turn(FINISH)];
    const { requests } = await serve(({ body }) => (body.tools ? turns.shift() : REFUSAL));
    expect((await (await newRun({ models: ["scripted"] })).proceed()).iterations).toHaveLength(1);
    expect(requests.at(-1).last).toMatch(/so no score is kept.*Not today/);
  });

  test("that reaches its limit names the one that was set", async () => {
    await serve(() => ({ ...turn(["overview"]), usage: { input: 400_000, output: 0 } }));
    const { message } = await (await newRun({ models: ["scripted"], spendLimit: 0.6 })).proceed();
    expect(message).toMatch(
      /^Reached the spending limit of \$0\.60: \$0\.40 is used.* \$0\.21 of the limit is held back/,
    );
  });

  test("passes on a note that repeats an earlier one, or its start", async () => {
    const notes = ["Look at the stamp again.", "Look at the stamp again.", "Look at the stamp"];
    const { requests } = await serve(async (_, index) => {
      if (index === notes.length) return turn(FINISH);
      await project.as("sendNote", { runId, text: notes[index] });
      return turn(["overview"]);
    });
    const { runId, proceed } = await newRun();
    await proceed();
    expect(requests.slice(1).map(({ last }) => last)).toEqual(notes.map((note) => expect.stringContaining(note)));
  });
});

test("a measurement keeps no score of refused calls, is repeated where one failed, and has its own limit", async () => {
  onTestFinished(startWorkers(["evaluation"]));
  let isRefused = (_: Received) => true;
  await serve((request) =>
    isRefused(request) ? REFUSAL : { ...readCode(request), usage: { input: 100_000, output: 0 } },
  );
  const ids = { projectId: project.projectId, configId: await project.writeConfig(ASKING) };
  async function measured(spendLimit?: number) {
    if (spendLimit) await project.as("evaluateConfig", { ...ids, spendLimit });
    await evaluated();
    const { failure, figures } = await getConfig(systemActor, ids);
    return { failure, code: figures.map(({ fields }) => new Map(fields).get("code")) };
  }
  expect(await measured()).toEqual({ failure: expect.stringContaining("Not today."), code: [] });

  isRefused = ({ last }) => /EK73000|TK73000/.test(last);
  expect(await measured(10)).toEqual({ failure: null, code: [1 / 2, expect.closeTo(5 / 6)] });
  // $0.60 is spent by now, and the two calls that are left cost $0.20.
  isRefused = () => false;
  expect(await measured(0.3)).toEqual({ failure: null, code: [1, 1] });
});
