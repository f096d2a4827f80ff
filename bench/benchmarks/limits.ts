import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { request } from "@playwright/test";
import { countBy, range } from "es-toolkit";
import pLimit from "p-limit";
import { type Benchmark, cpuSeconds } from "@/bench/benchmark";
import { documentFile } from "@/cli/each-document";
import { callAs, join as createAccount } from "@/e2e/fixtures";
import { parseYaml } from "@/lib/config/parse-yaml";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { DocTuneError } from "@/lib/errors";
import { MOST_UNPACKED_BYTES } from "@/lib/exchange/import-limits";
import { readLabelFile } from "@/lib/exchange/read-label-file";
import { unpackZip } from "@/lib/server/imports/unpack-zip";
import { parseJsonObject } from "@/lib/values/parse-json";
import { pdfSaying } from "@/test/awkward-files";
import { startServer } from "@/test/server";
import * as sized from "@/test/sized-files";

const read = async (path: string) =>
  readDocument({ file: await documentFile(path), settings: readSettingsSchema.parse({}) });
const draw = async (path: string) => renderPage({ file: await documentFile(path), page: 1 });
const json = async (path: string) => parseJsonObject(await readFile(path), path);
const yaml = async (path: string) => parseYaml(await readFile(path, "utf8"));
const labels = (name: string) => async (path: string) =>
  readLabelFile({ name, bytes: await readFile(path), schema: undefined, matching: {}, documents: ["0.pdf"] });
const zip = (megabytes: number) =>
  megabytes > 8192 ? sized.zipOfMegabytes(5, 2 ** 31) : sized.zipOfMegabytes(megabytes);

type Case = [
  make: (size: number) => Buffer | string | Promise<Buffer>,
  take: (path: string) => Promise<unknown>,
  usual: number,
  past: number,
];

const CASES: Record<string, Case> = {
  "Megabytes of a PDF": [sized.pdfOfMegabytes, read, 15, 201],
  Pages: [(pages) => pdfSaying("Order number 48213", pages), read, 400, 5001],
  Megapixels: [sized.imageOfMegapixels, draw, 12, 151],
  "Megabytes unpacked from a ZIP": [
    zip,
    (path) => unpackZip(path, "import", { bytes: MOST_UNPACKED_BYTES }),
    100,
    10_240,
  ],
  "Depth of JSON": [sized.jsonOfDepth, json, 10, 1_000_000],
  "Values in JSON": [sized.jsonOfValues, json, 100_000, 10_000_000],
  "Depth of YAML": [sized.yamlOfDepth, yaml, 10, 400_000],
  "Keys in YAML": [sized.yamlOfKeys, yaml, 5000, 500_000],
  "Aliases in YAML": [sized.yamlOfAliases, yaml, 100, 100_000],
  "Values from nested aliases": [(values) => sized.yamlOfNestedAliases(Math.log10(values)), yaml, 10_000, 1e12],
  "Rows of CSV": [sized.csvOfRows, labels("a.csv"), 10_000, 200_001],
  "Rows of XLSX": [sized.workbookOfRows, labels("a.xlsx"), 10_000, 200_001],
};

type Cost = { seconds: number; megabytes: number; refused: boolean };

/** Runs in a process of its own. A small input goes first, so that loading the libraries is not counted. */
export async function measure(name: string, small: string, path: string): Promise<void> {
  const [, take] = CASES[name];
  await take(small);
  const before = process.memoryUsage.rss();
  let refused = false;
  const seconds = await cpuSeconds(() =>
    take(path).catch((error) => {
      refused = error instanceof DocTuneError && error.code === "too-large";
      if (!refused) throw error;
    }),
  );
  // `resourceUsage` would report the peak of the parent that this process was forked from.
  const peak = 1024 * Number(/VmHWM:\s*(\d+)/.exec(await readFile("/proc/self/status", "utf8"))?.[1]);
  console.log(JSON.stringify({ seconds, megabytes: (peak - before) / 2 ** 20, refused } satisfies Cost));
}

function row(What: string, sizes: number[], costs: Cost[]) {
  if (String(costs.map(({ refused }) => refused)) !== "false,false,true") throw new Error(`${What}: wrongly refused`);
  const [Usual, tenfold, past] = costs.map(
    ({ seconds, megabytes }, at) =>
      `${sizes[at].toLocaleString("en-US")}: ${Math.round(1000 * seconds)} ms, ${Math.max(0, Math.round(megabytes))} MB`,
  );
  return {
    What,
    Usual,
    "Ten times": tenfold,
    "CPU ratio": (costs[1].seconds / costs[0].seconds).toFixed(1),
    Refused: past,
  };
}

/** The web process's own figures, for a key that may make as many requests as the first three rounds do. */
async function requestRate(home: string) {
  const sizes = [200, 2000, 200];
  const env = { DOCTUNE_METRICS_TOKEN: "token", DOCTUNE_REQUESTS_A_MINUTE: String(200 + sizes[0] + sizes[1]) };
  const server = await startServer(home, ["--no-sample"], env);
  const get = (path: string, key: string) => fetch(server.url + path, { headers: { authorization: `Bearer ${key}` } });
  const metric = async (name: string) =>
    Number(new RegExp(`^process_${name} (.*)`, "m").exec(await (await get("/metrics", "token")).text())?.[1]);
  const used = async () => [await metric("cpu_seconds_total"), await metric("resident_memory_bytes")];
  try {
    const client = await request.newContext({ baseURL: server.url });
    await createAccount(client, server.adminLink ?? "", "Benchmark");
    const { id: projectId } = await callAs(client)("createProject", { name: "Benchmark" });
    const { key } = await callAs(client)("createApiKey", { projectId, name: "Benchmark" });
    const costs: Cost[] = [];
    for (const count of [200, ...sizes]) {
      const before = await used();
      const statuses = await pLimit(8).map(range(count), async () => {
        const answer = await get("/api/v1/documents/none", key);
        return answer.text().then(() => answer.status);
      });
      const [seconds, bytes] = (await used()).map((now, at) => now - before[at]);
      costs.push({ seconds, megabytes: bytes / 2 ** 20, refused: countBy(statuses, String)[429] === count });
    }
    return row("Requests with one key", sizes, costs.slice(1));
  } finally {
    await server.stop();
  }
}

/** For each limit, the CPU time and added memory at a usual size, at ten times that, and past the limit. */
export const run: Benchmark = async function* ({ scratch }) {
  const [small, path] = ["small", "input"].map((name) => join(scratch, name));
  const script = `(await import(${JSON.stringify(import.meta.url)})).measure(...process.argv.slice(1))`;
  for (const [name, [make, , usual, past]] of Object.entries(CASES)) {
    const sizes = [usual, 10 * usual, past];
    const costs: Cost[] = [];
    await writeFile(small, await make(1));
    for (const size of sizes) {
      await writeFile(path, await make(size));
      const args = ["--input-type=module", "--eval", script, name, small, path];
      const env = { ...process.env, DOCTUNE_HOME: scratch };
      costs.push(JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout));
    }
    yield row(name, sizes, costs);
  }
  yield await requestRate(join(scratch, "home"));
};
