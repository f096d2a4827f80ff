// Calls the real providers that the environment sets up, with made-up orders. Only `npm run test:live` runs it.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkEndpoint } from "@/lib/providers/check-endpoint";
import { hasModels } from "@/lib/providers/endpoint";
import { endpointsFromEnvironment } from "@/lib/providers/from-environment";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { systemActor } from "@/lib/server/permissions";
import { executeRun } from "@/lib/server/runs/execute-run";
import { getRun } from "@/lib/server/runs/get-run";
import { createRun } from "@/lib/server/runs/start-run";
import { writeOrders } from "@/test/agent-project";
import { useDatabase } from "@/test/database";
import { evaluated, type OrdersProject, ordersProject } from "@/test/orders-project";
import { writeSecretOrders } from "@/test/traces";
import { startWorkers } from "@/worker/processors";

const RUN_DOLLARS = 2;

const endpoints = (await endpointsFromEnvironment()).filter(hasModels);
if (endpoints.length === 0)
  throw new Error("Set OPENAI_API_KEY, OPENAI_BASE_URL, ANTHROPIC_API_KEY or BEDROCK_MODELS.");

useDatabase();
let orders: OrdersProject, stopWorkers: () => Promise<void>;
beforeAll(async () => {
  await writeSecretOrders(homePath("orders"));
  orders = await ordersProject(homePath("orders"));
  stopWorkers = startWorkers(["process", "evaluation"]);
});
afterAll(() => stopWorkers());

describe.each(endpoints.map((endpoint) => [endpoint.name, endpoint] as const))("%s", (_, endpoint) => {
  const [strongest, cheapest] = [endpoint.models.at(0)?.name, endpoint.models.at(-1)?.name];

  test("has what a run needs", async () => {
    expect((await checkEndpoint(endpoint)).filter(({ works }) => !works)).toEqual([]);
  });

  test("drives a short run, which keeps an edit", async () => {
    const { projectId } = await projectFromFolder(systemActor, (await writeOrders(homePath())).folder, { seed: 1 });
    const agent = { model: strongest, searchFirst: false, compactAt: 0.1 };
    const brief = { optimizer: "agent", agent, iterations: 3, spendLimit: RUN_DOLLARS };
    const { id: runId } = await createRun(systemActor, { projectId, brief });
    await executeRun(runId);
    const run = await getRun(systemActor, { projectId, runId });
    expect(run.status, run.message).toBe("finished");
    expect(run.best, run.message).toBeGreaterThan(0);
  });

  test("reads a new order in a cascade", async () => {
    const configId = await orders.writeConfig({
      method: "cascade",
      cascade: { below: 1 },
      model: { name: cheapest, input: "both" },
    });
    await evaluated();
    await orders.approve(configId);
    const { batchId, done } = await orders.send();
    const values = { vendor: "Larch Holdings", code: expect.stringMatching(/^K73/) };
    expect(await done()).toMatchObject([{ failure: null, values }]);
    expect(await db().charge.count({ where: { account: `batch:${batchId}` } })).toBeGreaterThan(0);
  });
});
