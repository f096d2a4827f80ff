import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { DocTuneError } from "@/lib/errors";
import type { Compute } from "./compute";
import type { ThreadReply, ThreadTask } from "./thread";

/** Each thread holds its own readers and caches, so past this many they cost more memory than they save time. */
export const THREADS = Math.min(availableParallelism(), 8);

/** `threadFile` is the built form of thread.ts. Idle threads do not keep the process alive. */
export function createThreadPool(options: {
  threadFile: string;
  cacheDir: string;
  /** Whether each document will be read only once. */
  once?: boolean;
  hungMilliseconds?: number;
}): Compute {
  const { threadFile, cacheDir, once, hungMilliseconds = 3 * 60_000 } = options;
  const pool = new Piscina<ThreadTask, ThreadReply>({
    filename: threadFile,
    workerData: { cacheDir, once },
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 10 * 60_000,
    // Waiting on an atomic would stall a thread's event loop, which the OCR engines need between tasks.
    atomics: "disabled",
  });
  /** A thread beats its task's pulse whenever it is between steps. One that stops for long is ended and replaced. */
  async function runWatched(task: ThreadTask): Promise<ThreadReply> {
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const hung = new AbortController();
    let last = 0;
    const watch = setInterval(() => {
      if (last > 0 && pulse[0] === last) hung.abort();
      last = pulse[0];
    }, hungMilliseconds).unref();
    try {
      return await pool.run({ ...task, pulse }, { signal: hung.signal });
    } catch (cause) {
      if (hung.signal.aborted)
        throw new DocTuneError("unreadable", "Work on this document hung, and was stopped.", { cause });
      if ((cause as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw cause;
      throw new DocTuneError("too-large", "This document needs more memory than there is.", { cause });
    } finally {
      clearInterval(watch);
    }
  }
  // Tasks wait here, since the pool starts a thread in place of an ended one only when it is handed a new task.
  const inTurn = pLimit(THREADS);
  async function run(task: ThreadTask): Promise<unknown> {
    const reply = await inTurn(() => (task.name.startsWith("learn") ? pool.run(task) : runWatched(task)));
    if ("refusal" in reply) throw new DocTuneError(reply.refusal.code, reply.refusal.message);
    return reply.result;
  }
  return new Proxy({} as Compute, {
    get: (_, name: keyof Compute | "then") => (name === "then" ? undefined : (job: unknown) => run({ name, job })),
  });
}
