import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { homePath } from "@/lib/server/home";
import { isAlive } from "@/test/server";
import { joinPrivatePostgres, leavePrivatePostgres } from "./private-postgres";

test("leaving a server whose pid file was deleted signals no other process", async () => {
  vi.stubEnv("DOCTUNE_HOME", await mkdtemp(path.join(tmpdir(), "doctune-postgres-")));
  const { client } = await joinPrivatePostgres();
  const pidFile = homePath("postgres/data/postmaster.pid");
  const pid = Number.parseInt(await readFile(pidFile, "utf8"), 10);
  await rm(pidFile);

  // Signals are held back, because a wrong one would end the test runner.
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  onTestFinished(async () => {
    kill.mockRestore();
    if (isAlive(pid)) process.kill(pid, "SIGINT");
    await vi.waitUntil(() => !isAlive(pid), 60_000);
    await rm(homePath(), { recursive: true });
  });
  await leavePrivatePostgres(client);

  expect(kill).not.toHaveBeenCalled();
});
