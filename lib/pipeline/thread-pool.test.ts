import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createThreadPool } from "./thread-pool";

const HANGS_ON_ONE = `export default ({ job, pulse }) => {
  if (job.hash !== "hangs") return { result: { pages: 1 } };
  Atomics.add(pulse, 0, 1);
  Atomics.wait(pulse, 0, 1);
};`;

test("a reader that hangs costs one document, and its thread is replaced", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-pool-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const threadFile = path.join(folder, "thread.mjs");
  await writeFile(threadFile, HANGS_ON_ONE);
  const compute = createThreadPool({ threadFile, cacheDir: folder, hungMilliseconds: 50 });

  const outcomes = await Promise.all(
    ["hangs", "fine", "hangs", "fine"].map((hash) => compute.inspect({ hash, path: "" }).catch(({ code }) => code)),
  );
  expect(outcomes).toEqual(["unreadable", { pages: 1 }, "unreadable", { pages: 1 }]);
});
