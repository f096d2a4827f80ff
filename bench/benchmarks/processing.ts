import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { request } from "@playwright/test";
import { median, range } from "es-toolkit";
import { type Benchmark, doctune } from "@/bench/benchmark";
import { callAs, join as createAccount } from "@/e2e/fixtures";
import { startServer } from "@/test/server";

const DOCUMENTS = 300;

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A batch through the REST API against `doctune extract` on the same files, and single documents during a batch. */
export const run: Benchmark = async function* ({ scratch }) {
  const at = (...parts: string[]) => join(scratch, ...parts);
  const sample = (name: string, documents: number, seed: number) =>
    doctune(["sample", at(name), "--documents", String(documents), "--scans", "0", "--seed", String(seed)], at("home"));
  await Promise.all([sample("labelled", 60, 1), sample("new", 2 * DOCUMENTS, 2)]);
  await doctune(["optimize", at("labelled"), "--out", at("config"), "--iterations", "1"], at("home"));
  const extract = await doctune(
    ["extract", "--config", at("config/config.yaml"), at("new/eval"), "--out", at("out")],
    at("cold"),
  );

  const server = await startServer(at("home"), ["--no-sample"]);
  try {
    const client = await request.newContext({ baseURL: server.url, timeout: 0 });
    const call = callAs(client);
    await createAccount(client, server.adminLink ?? "", "Benchmark");
    const [{ id: projectId }] = await call("listProjects", {});
    const [{ id: runId }] = await call("listRuns", { projectId });
    const configId = (await call("getRun", { projectId, runId })).iterations[1].config.id;
    await call("approveConfig", { projectId, configId, seen: 0 });
    const headers = { authorization: `Bearer ${(await call("createApiKey", { projectId, name: "Benchmark" })).key}` };

    async function filesIn(folder: string): Promise<Blob[]> {
      const names = (await readdir(at(folder))).filter((name) => name.endsWith(".pdf"));
      return Promise.all(names.map(async (name) => new Blob([await readFile(at(folder, name))])));
    }
    function send(address: string, files: Blob[]) {
      const body = new FormData();
      for (const file of files) body.append("file", file, "document.pdf");
      return fetch(`${server.url}/api/v1/${address}`, { method: "POST", headers, body }).then((response) =>
        response.json(),
      );
    }
    const [first, second] = [await filesIn("new/eval"), await filesIn("new/test")];
    async function singles(): Promise<number> {
      const times: number[] = [];
      for (const _ of range(15)) times.push(await seconds(() => send("documents", second.splice(0, 1))));
      return median(times);
    }

    const row = (What: string, time: number, against?: number) => ({
      What,
      Seconds: time.toFixed(3),
      Ratio: against ? (time / against).toFixed(1) : "",
    });
    yield row(`doctune extract, ${DOCUMENTS} documents`, extract.seconds);
    yield row(
      "The same as one batch, upload included",
      await seconds(() => send("batches?wait=300", first)),
      extract.seconds,
    );
    const idle = await singles();
    yield row("One document, median", idle);
    await send("batches", second.splice(15));
    yield row("One document during a batch, median", await singles(), idle);
  } finally {
    await server.stop();
  }
};
