import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import getPort from "get-port";

export const DOCTUNE = path.resolve("bin/doctune.js");

/** The environment of a command under test: its own home, and none of the servers that the shell may name. */
export const environmentFor = (home: string, env: Record<string, string> = {}) => ({
  ...process.env,
  ...{ DATABASE_URL: "", REDIS_URL: "", DOCTUNE_URL: undefined, DOCTUNE_S3_URL: "", DOCTUNE_HOME: home },
  ...env,
});

export type Server = { url: string; home: string; adminLink?: string; process: ChildProcess; stop(): Promise<void> };

/** Runs `doctune serve` as a person would, and waits until it says that it is running. */
export async function startServer(home: string, args: string[] = [], env?: Record<string, string>): Promise<Server> {
  const port = args.includes("--port") ? [] : ["--port", String(await getPort())];
  const child = spawn(process.execPath, [DOCTUNE, "serve", ...port, ...args], {
    env: environmentFor(home, env),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  let output = "";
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
    async stop() {
      child.kill("SIGINT");
      await exited;
    },
  };
}
