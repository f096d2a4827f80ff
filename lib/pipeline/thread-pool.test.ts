import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { THREADS } from "@/lib/machine";
import { createThreadPool } from "./thread-pool";

const HANGS_ON_ONE = `export default ({ job, pulse }) => {
  if (job.gate) Atomics.wait(job.gate, 0, 0);
  if (job.hash !== "hangs") return { result: { pages: 1 } };
  Atomics.add(pulse, 0, 1);
  Atomics.wait(pulse, 0, 1);
};`;

async function poolWith(options) {
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-pool-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const threadFile = path.join(folder, "thread.mjs");
  await writeFile(threadFile, HANGS_ON_ONE);
  return createThreadPool({ threadFile, cacheDir: folder, ...options });
}

test("a reader that hangs costs one document, and its thread is replaced", async () => {
  const compute = await poolWith({ hungMilliseconds: 50 });
  const outcomes = await Promise.all(
    ["hangs", "fine", "hangs", "fine"].map((hash) => compute.inspect({ hash, path: "" }).catch(({ code }) => code)),
  );
  expect(outcomes).toEqual(["unreadable", { pages: 1 }, "unreadable", { pages: 1 }]);
});

test("one owner's task is done while another's keep every thread busy", async () => {
  let owner = "scans";
  const compute = await poolWith({ hungMilliseconds: 60_000, currentOwner: () => owner });
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const scans = Array.from({ length: 2 * THREADS }, () => compute.inspect({ hash: "scan", path: "", gate }));
  owner = "draft";
  expect(await compute.inspect({ hash: "fine", path: "" })).toEqual({ pages: 1 });
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  await Promise.all(scans);
});
