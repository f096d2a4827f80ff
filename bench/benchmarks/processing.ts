import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { median, range } from "es-toolkit";
import { type Benchmark, doctune, seconds } from "@/bench/benchmark";
import { approveWinner, openSession } from "@/bench/session";
import type { BatchSummary } from "@/lib/server/store/results";
import { writeSmallSample } from "@/test/small-sample";

const DOCUMENTS = 1000;
const SINGLES = 15;

/**
 * A batch through the REST API against `doctune extract` on the same files, and single documents during a batch.
 * The config reads four fields of a text layer: the less work a document is, the more the server's own shows.
 */
export const run: Benchmark = async function* ({ scratch }) {
  const at = (...parts: string[]) => join(scratch, ...parts);
  await writeSmallSample(at("labelled"), { eval: 25, test: 5 });
  await writeSmallSample(at("new"), { eval: 300, test: DOCUMENTS, testSeed: 3 });
  await doctune(["optimize", at("labelled"), "--out", at("config"), "--iterations", "1"], at("home"));
  const extract = await doctune(
    ["extract", "--config", at("config/config.yaml"), at("new/test"), "--out", at("out")],
    at("cold"),
  );

  const session = await openSession(at("home"));
  try {
    const { projectId } = await approveWinner(session);
    const { key } = await session.call("createApiKey", { projectId, name: "Benchmark" });

    async function filesIn(folder: string): Promise<Blob[]> {
      const names = (await readdir(at(folder))).filter((name) => name.endsWith(".pdf"));
      return Promise.all(names.map(async (name) => new Blob([await readFile(at(folder, name))])));
    }
    async function send(address: string, files: Blob[]) {
      const body = new FormData();
      for (const file of files) body.append("file", file, "document.pdf");
      const headers = { authorization: `Bearer ${key}` };
      const response = await fetch(`${session.url}/api/v1/${address}`, { method: "POST", headers, body });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    }
    const [files, others] = [await filesIn("new/test"), await filesIn("new/eval")];
    async function singles(): Promise<number> {
      const times: number[] = [];
      for (const _ of range(SINGLES)) times.push(await seconds(() => send("documents", others.splice(-1))));
      return median(times);
    }

    const start = performance.now();
    const { pages, queued, failed }: BatchSummary = await send("batches?wait=300", files);
    const batch = (performance.now() - start) / 1000;
    if (queued + failed > 0) throw new Error(`Of the batch, ${queued} are still queued and ${failed} failed.`);
    const rate = (What: string, time: number) => ({
      What,
      Seconds: time.toFixed(1),
      "Pages a second": Math.round(pages / time),
      Share: `${Math.round((100 * extract.seconds) / time)}%`,
    });
    yield rate(`doctune extract, ${pages} pages`, extract.seconds);
    yield rate("The same as one batch, upload included", batch);

    const single = (What: string, time: number) => ({
      What,
      Seconds: time.toFixed(3),
      "Pages a second": "",
      Share: "",
    });
    yield single("One document, median", await singles());
    await send("batches", others.splice(0, others.length - SINGLES));
    yield single("One document during a batch, median", await singles());
  } finally {
    await session.close();
  }
};
