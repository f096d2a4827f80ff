import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { DocTuneError } from "@/lib/errors";
import { log } from "@/lib/server/log";

const RESTART_MILLISECONDS = 500;
const STOP_MILLISECONDS = 5000;

/**
 * Keeps a child process running. The child sends a message once it is ready, and exits when its channel to this
 * process closes, so that it is never left behind, even by `kill -9`.
 */
export function supervise(name: string, script: string, args: string[], env: Record<string, string> = {}) {
  let child: ChildProcess;
  let restart: NodeJS.Timeout | undefined;
  let state: "starting" | "running" | "stopping" = "starting";

  const ready = new Promise<void>((resolve, reject) => {
    function start() {
      // Detached, so that Ctrl-C reaches only this process, which stops the others in order.
      child = fork(script, args, { env: { ...process.env, ...env }, detached: true });
      child.once("message", () => {
        if (state === "starting") state = "running";
        resolve();
      });
      child.once("exit", (code, signal) => {
        if (state === "starting") reject(new DocTuneError("unavailable", `The ${name} did not start: see above.`));
        if (state !== "running") return;
        log.error({ code, signal }, `The ${name} stopped and is being started again`);
        restart = setTimeout(start, RESTART_MILLISECONDS);
      });
    }
    start();
  });

  // It may fail before anyone waits for it.
  ready.catch(() => {});

  async function stop(): Promise<void> {
    state = "stopping";
    clearTimeout(restart);
    if (child.exitCode !== null || child.signalCode !== null) return;
    const impatience = setTimeout(() => child.kill("SIGKILL"), STOP_MILLISECONDS);
    const exited = once(child, "exit");
    if (child.connected) child.disconnect();
    await exited;
    clearTimeout(impatience);
  }
  return { ready, stop };
}

/** Resolves when this process is told to stop, or the process that supervises it has gone. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    // npm passes Ctrl-C on as well, so the signal comes twice and the listener has to stay.
    for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, () => resolve());
    if (process.send && !process.connected) resolve();
  });
}
