import { beforeAll, describe, expect, test } from "vitest";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { projectFromFolder } from "@/lib/server/imports/project-from-folder";
import { systemActor } from "@/lib/server/permissions";
import { FINISH, GOOD_EDIT, writeOrders } from "@/test/agent-project";
import { createActor, useDatabase } from "@/test/database";
import { connect } from "@/test/mcp-client";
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
