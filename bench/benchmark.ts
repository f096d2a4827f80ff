import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { documentFile } from "@/cli/each-document";
import { DocTuneError } from "@/lib/errors";
import type { TableRow } from "@/lib/print-table";
import type { JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";

export type Context = {
  /** Holds one folder a corpus. */
  corpora: string;
  /** The corpora named with --corpus; empty for all. */
  only: string[];
  /** Other systems' files and results. */
  peers?: string;
  /** A script that takes LABELS PREDICTIONS --json and prints `accuracy` and `exact` in percent. */
  scorer?: string;
  /** Labels of the tables on pages of reports. */
  tables?: string;
  /** Pages that were read before, for the replays. */
  cache?: string;
  /** A checkout of an earlier release, with its packages installed. */
  release?: string;
  /** `release` times one test document in this many. */
  every: number;
  /** An empty folder of this benchmark's own. */
  scratch: string;
};

/** Each file in benchmarks/ exports one as `run`. It yields the rows of a table. */
export type Benchmark = (context: Context) => AsyncIterable<TableRow>;

/** The runner reports this as a skipped benchmark. */
export function needed(context: Context, option: "peers" | "scorer" | "tables" | "release"): string {
  const path = context[option];
  if (!path) throw new DocTuneError("unavailable", `it needs --${option}`);
  return path;
}

export const readJson = async (path: string): Promise<JsonObject> => parseJsonObject(await readFile(path), path);

/** The label files of one split of a corpus, without their extension. */
export const documentsIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder)).filter((name) => /^[^.]+\.json$/.test(name)).map((name) => name.slice(0, -".json".length));

/** The documents of one split of a corpus, with their labels. */
export async function labelledIn(folder: string) {
  const names = await readdir(folder);
  const documents = (await documentsIn(folder)).map(async (id) => {
    const name = names.find((each) => each.startsWith(`${id}.`) && !each.endsWith(".json")) ?? id;
    return {
      id,
      segment: null,
      file: await documentFile(join(folder, name)),
      truth: await readJson(join(folder, `${id}.json`)),
    };
  });
  return Promise.all(documents);
}

/** The names of the corpora that `doctune optimize` can take. */
export async function labelledCorpora({ corpora, only }: Context): Promise<string[]> {
  const names: string[] = [];
  for (const name of only.length > 0 ? only : await readdir(corpora)) {
    const entries: string[] = await readdir(join(corpora, name)).catch(() => []);
    if (["schema.json", "eval", "test"].every((entry) => entries.includes(entry))) names.push(name);
  }
  return names;
}

const node = (args: string[], env?: Record<string, string>) =>
  promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 });

/** Runs the command line as a user would, with its state in `home`. */
export async function doctune(args: string[], home: string): Promise<{ stdout: string; seconds: number }> {
  const start = performance.now();
  const { stdout } = await node(["bin/doctune.js", ...args], { DOCTUNE_HOME: home, DATABASE_URL: "", REDIS_URL: "" });
  return { stdout, seconds: (performance.now() - start) / 1000 };
}

export async function scoreOutside(context: Context, labels: string, predictions: string) {
  const { stdout } = await node([needed(context, "scorer"), labels, predictions, "--json"]);
  return JSON.parse(stdout) as { accuracy: number; exact: number; cells: number };
}

/** The CPU time of this process, which other work on the machine hardly moves. */
export async function cpuSeconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs a shell command with these arguments under GNU time. */
export async function timed(command: string, args: string[], home: string) {
  const line = ["-f", "%U %S %e %M", "sh", "-c", command, "sh", ...args];
  const { stderr } = await promisify(execFile)("time", line, { env: { ...process.env, DOCTUNE_HOME: home } });
  const [user, system, seconds, kilobytes] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { cpu: user + system, seconds, megabytes: Math.round(kilobytes / 1024) };
}

export const percent = (share: number): string => (share * 100).toFixed(1);
