import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "es-toolkit";
import getPort from "get-port";
import { type Benchmark, seconds } from "@/bench/benchmark";
import { environmentFor, startServer } from "@/test/server";

/** From typing `npm start` until a page that reads the database has been served, after a first start. */
export const run: Benchmark = async function* ({ scratch }) {
  await (await startServer(scratch)).stop();
  for (const start of range(2, 5)) {
    const port = await getPort();
    const env = environmentFor(scratch, { PORT: String(port) });
    const npm = spawn("npm", ["start"], { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    const closed = once(npm.stdout.resume(), "close");
    const time = await seconds(async () => {
      while (!(await fetch(`http://127.0.0.1:${port}/sign-in`).catch(() => undefined))?.ok) {
        if (npm.exitCode !== null) throw new Error("The server did not start.");
        await sleep(25);
      }
    });
    process.kill(-(npm.pid as number), "SIGINT");
    await closed;
    yield { Start: start, Seconds: time.toFixed(1) };
  }
};
