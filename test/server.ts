import { type ChildProcess, execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import path from "node:path";
import getPort from "get-port";
import NO_MODELS from "./no-models.json" with { type: "json" };

export const DOCTUNE = path.resolve("bin/doctune.js");

/** The environment of a command under test: its own home, and none of the servers that the shell may name. */
export const environmentFor = (home: string, env: Record<string, string> = {}) => ({
  ...process.env,
  ...{ DATABASE_URL: "", REDIS_URL: "", DOCTUNE_URL: undefined, DOCTUNE_S3_URL: "", DOCTUNE_HOME: home },
  ...NO_MODELS,
  ...env,
});

export type Server = {
  url: string;
  home: string;
  adminLink?: string;
  process: ChildProcess;
  log(): string;
  stop(): Promise<void>;
};

/** Runs `doctune serve` as a person would, and waits until it says that it is running. */
export async function startServer(home: string, args: string[] = [], env?: Record<string, string>): Promise<Server> {
  const port = args.includes("--port") ? [] : ["--port", String(await getPort())];
  const child = spawn(process.execPath, [DOCTUNE, "serve", ...port, ...args], {
    env: environmentFor(home, env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  let [output, log] = ["", ""];
  child.stderr.on("data", (chunk) => {
    log += chunk;
    process.stderr.write(chunk);
  });
  await new Promise<void>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output += chunk;
      if (output.includes("is running at")) resolve();
    });
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  return {
    url: /is running at (\S+)/.exec(output)?.[1] ?? "",
    adminLink: /http\S+\/join\/\S+/.exec(output)?.[0],
    home,
    process: child,
    log: () => log,
    async stop() {
      child.kill("SIGINT");
      await exited;
    },
  };
}

/** Runs a command to its end. */
export function doctune(home: string, args: string[], env?: Record<string, string>) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [DOCTUNE, ...args], { env: environmentFor(home, env) }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

/** Of the private Postgres that is running in this home. */
export async function databaseUrlOf(home: string): Promise<string> {
  const read = (name: string) => readFile(path.join(home, name), "utf8");
  const port = (await read("postgres/data/postmaster.pid")).split("\n")[3];
  return `postgresql://doctune:${await read("postgres-password")}@127.0.0.1:${port}/postgres`;
}

/** The living processes that a server has started, by what they are. */
export function processesOf({ process: launcher }: Server): Record<"web" | "worker" | "postgres", number | undefined> {
  const children = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent]) => Number(parent) === launcher.pid);
  const pidOf = (pattern: RegExp) => Number(children.find((line) => pattern.test(line.join(" ")))?.[0]) || undefined;
  return { web: pidOf(/web\.js|next-server/), worker: pidOf(/cli\.js worker/), postgres: pidOf(/bin\/postgres /) };
}

export function isAlive(pid: number): boolean {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}
