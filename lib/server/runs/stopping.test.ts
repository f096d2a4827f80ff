import { beforeAll, expect, test, vi } from "vitest";
import { THREADS } from "@/lib/machine";
import type { Compute } from "@/lib/pipeline/compute";
import { overriding } from "@/lib/pipeline/reuse";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { systemActor } from "@/lib/server/permissions";
import { writeOrders } from "@/test/agent-project";
import { useDatabase } from "@/test/database";
import { cancelRun } from "./cancel-run";
import { executeRun } from "./execute-run";
import { getRun } from "./get-run";
import { pauseRun, resumeRun } from "./pause-run";
import { createRun } from "./start-run";

/** Hears of each document that the real threads are asked to read, before they do. */
const onRead = vi.hoisted(() => vi.fn());
vi.mock("@/lib/server/compute", async (original) => {
  const real = await original();
  const outline: Compute["outline"] = async (job) => {
    await onRead();
    return real.compute().outline(job);
  };
  return { ...real, compute: () => overriding(real.compute(), { outline }) };
});

useDatabase();

let projectId: string;
beforeAll(async () => {
  const { folder } = await writeOrders(homePath(), { evalDocuments: THREADS + 4 });
  ({ projectId } = await projectFromFolder(systemActor, folder, { seed: 1 }));
});

async function newRun() {
  onRead.mockReset();
  return { projectId, runId: (await createRun(systemActor, { projectId, brief: { iterations: 0 } })).id };
}

test.each([
  ["cancelled", cancelRun],
  ["paused", pauseRun],
])("a run that is %s while it reads begins no further document", async (status, stop) => {
  const ids = await newRun();
  // The readings in hand last until the run's monitor has heard of it.
  const heard = vi.spyOn(AbortController.prototype, "abort");
  onRead.mockImplementation(async () => {
    await stop(systemActor, ids);
    await vi.waitUntil(() => heard.mock.calls.length > 0, 30_000);
  });
  await executeRun(ids.runId);
  heard.mockRestore();
  expect(onRead).toHaveBeenCalledTimes(THREADS);
  expect(await getRun(systemActor, ids)).toMatchObject({ status, best: null });
});

test("a run that was cancelled while its worker was dead reads nothing after the restart", async () => {
  const ids = await newRun();
  await db().run.update({ where: { id: ids.runId }, data: { status: "running" } });
  await cancelRun(systemActor, ids);
  await executeRun(ids.runId);
  expect(onRead).not.toHaveBeenCalled();
  expect(await getRun(systemActor, ids)).toMatchObject({
    status: "cancelled",
    message: "Cancelled before its first result.",
  });
});

test("a run that waits for a worker is paused at once, and can be resumed", async () => {
  const ids = await newRun();
  await pauseRun(systemActor, ids);
  expect((await getRun(systemActor, ids)).status).toBe("paused");
  await resumeRun(systemActor, ids);
  await executeRun(ids.runId);
  expect((await getRun(systemActor, ids)).status).toBe("finished");
});
