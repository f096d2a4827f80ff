import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { DocTuneError } from "@/lib/errors";
import type { Compute } from "./compute";
import type { ThreadReply, ThreadTask } from "./thread";

/** Each thread holds its own readers and caches, so past this many they cost more memory than they save time. */
export const THREADS = Math.min(availableParallelism(), 8);

/** `threadFile` is the built form of thread.ts. Idle threads do not keep the process alive. */
export function createThreadPool({ threadFile, cacheDir }: { threadFile: string; cacheDir: string }): Compute {
  const pool = new Piscina<ThreadTask, ThreadReply>({
    filename: threadFile,
    workerData: { cacheDir },
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 10 * 60_000,
    // Waiting on an atomic would stall a thread's event loop, which the OCR engines need between tasks.
    atomics: "disabled",
  });
  async function run(task: ThreadTask): Promise<unknown> {
    const reply = await pool.run(task);
    if ("refusal" in reply) throw new DocTuneError(reply.refusal.code, reply.refusal.message);
    return reply.result;
  }
  return new Proxy({} as Compute, {
    get: (_, name: keyof Compute | "then") => (name === "then" ? undefined : (job: unknown) => run({ name, job })),
  });
}
