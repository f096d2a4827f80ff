// The home folder, Postgres included, lies on a small file system that really fills up. Only root can mount one.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { ensureCode } from "@/bin/build.js";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { compute } from "@/lib/server/compute";
import { withDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import { forPeople } from "@/lib/server/faults";
import { homePath } from "@/lib/server/home";
import { zipOf } from "@/lib/server/http/download";
import { importProcessor } from "@/lib/server/imports/execute-import";
import { executeRun, runProcessor } from "@/lib/server/runs/execute-run";
import { localFile } from "@/lib/server/storage";
import { startWorkers } from "@/worker/processors";
import { evaluated, ordersProject, until } from "./orders-project";
import { doctune } from "./server";
import { writeSecretOrders } from "./traces";

const FULL = "The disk is full, so this was not saved. Free some space and try again.";

const root = mkdtempSync(path.join(tmpdir(), "doctune-disk-"));
const disk = path.join(root, "disk");
mkdirSync(disk);
const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=128m", "tmpfs", disk]).status === 0;

afterAll(async () => {
  if (isMounted) spawnSync("umount", ["--lazy", disk]);
  await rm(root, { recursive: true, force: true });
});

test("every code by which a disk or Postgres says that it is full is put into words", () => {
  for (const code of ["ENOSPC", "EDQUOT", "53100"]) {
    expect(forPeople(new Error("Failed", { cause: { code } })).message).toBe(FULL);
  }
});

if (isMounted) {
  test("a full disk gives a clear error wherever it is met, and work goes on once there is room", async () => {
    process.env.DOCTUNE_HOME = path.join(disk, "home");
    await ensureCode();
    const hash = await writeSecretOrders(path.join(root, "orders"));
    const ballast = path.join(disk, "ballast");
    const failureOf = (work: Promise<unknown>) =>
      work.then(
        () => "Done",
        (error) => forPeople(error).message,
      );

    await withDatabase(async () => {
      const project = await ordersProject(path.join(root, "orders"));
      let stop = startWorkers(["evaluation"]);
      const configId = await project.writeConfig({ method: "names" });
      await evaluated();
      await stop();
      await project.approve(configId);
      const order = await readFile(path.join(root, "orders/eval/Birch-1.pdf"));
      const importId = await project.upload(
        "orders.zip",
        await buffer(zipOf([{ path: "order.pdf", bytes: order }]) as never),
      );
      const { id: runId } = await project.as("startRun", { brief: { iterations: 1 } });
      const batch = await project.send();

      await expect(writeFile(ballast, Buffer.alloc(128 * 2 ** 20))).rejects.toMatchObject({ code: "ENOSPC" });
      expect(await failureOf(project.upload("order.pdf", order))).toBe(FULL);
      expect(await failureOf(project.send())).toBe(FULL);
      const text = randomBytes(2 ** 20).toString("hex");
      expect(await failureOf(db().question.create({ data: { projectId: project.projectId, text } }))).toBe(FULL);
      expect(await doctune(homePath(), ["backup", path.join(disk, "backup.zip")])).toMatchObject({
        code: 1,
        stderr: `doctune: ${FULL}\n`,
      });

      expect(await failureOf(importProcessor.process({ importId }))).toBe(FULL);
      const stopped = await executeRun(runId).catch(forPeople);
      expect(stopped).toMatchObject({ message: FULL });
      expect(await readdir(homePath("files", "incoming"))).toEqual([]);
      // Reading needs no room: what was read is only not kept.
      const settings = readSettingsSchema.parse({ zoom: 2 });
      expect(await compute().outline({ file: await localFile(hash), settings })).toMatchObject({ pages: 1 });

      await rm(ballast);
      await runProcessor.giveUp({ runId }, stopped as never);
      expect(await project.as("getRun", { runId })).toMatchObject({ status: "paused", message: FULL });
      await project.as("resumeRun", { runId });
      stop = startWorkers(["import", "run", "process"]);
      try {
        expect(await batch.done()).toMatchObject([{ status: "done" }]);
        await until(() => db().import.count({ where: { id: importId, status: "finished" } }));
        await until(() => db().run.count({ where: { status: "finished" } }));
      } finally {
        await stop();
      }
    });
  });
}
