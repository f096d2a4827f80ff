import type { MessagePort } from "node:worker_threads";
import { memoize } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { Piscina } from "piscina";
import { exitBetweenNativeCalls, turnOffTelemetry } from "@/lib/documents/ocr/native-calls";
import type { DocumentFile } from "@/lib/documents/page";
import type { SharedReadings } from "@/lib/documents/read-cache";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { THREADS } from "@/lib/machine";
import type { Compute } from "./compute";
import { fairTurns } from "./fair-turns";
import type { Part } from "./part";
import type { ThreadReply, ThreadTask } from "./thread";

/** Beyond one for each core. They start only when a task would otherwise wait behind someone else's, such as a long scan. */
const SPARE_THREADS = 2;
/** In milliseconds: about what it takes a thread to work out a document's features anew. */
const PATIENCE = 300;

type Task = Omit<ThreadTask, "pulse">;

/** The document that a task works on, if it is a single one, and how it is read. */
function subjectOf({ job = {} }: Task) {
  const { file, part, read, settings } = job as { file?: DocumentFile; part?: Part; read?: object; settings?: object };
  const hash = (file ?? part?.file ?? (job as Partial<DocumentFile>)).hash;
  return hash === undefined ? undefined : { hash, settings: read ?? settings };
}

/** `threadFile` is the built form of thread.ts. Idle threads do not keep the process alive. */
export function createThreadPool(options: {
  threadFile: string;
  cacheDir: string;
  /** Whether each document will be read only once. */
  once?: boolean;
  hungMilliseconds: number;
  /** Is told what lay behind a crash, which those who wait for the document are not. */
  onCrash?: (error: unknown) => void;
  /** It must not fail. */
  readings?: SharedReadings;
  /** Says whose work is asking for a task. Owners take turns. */
  currentOwner?: () => string | undefined;
}): Compute {
  const { threadFile, cacheDir, once, hungMilliseconds, onCrash, readings, currentOwner } = options;
  exitBetweenNativeCalls();
  turnOffTelemetry();
  // A pool of one for each place, so that a task can be sent to the thread that has its document in memory.
  const threadAt = memoize((_place: number) =>
    new Piscina<ThreadTask, ThreadReply>({
      filename: threadFile,
      workerData: { cacheDir, once },
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: 10 * 60_000,
      // Waiting on an atomic would stall a thread's event loop, which the OCR engines need between tasks.
      atomics: "disabled",
    }).on("message", async ({ request, reply }: { request: Parameters<SharedReadings>[0]; reply: MessagePort }) =>
      reply.postMessage({ value: await readings?.(request) }),
    ),
  );
  // A run reads each document many times, and must not wait for the same hang each time.
  const hangs = new LRUCache<string, DocTuneError>({ max: 1000, ttl: 60 * 60_000 });

  /** A thread beats its task's pulse whenever it is between steps. One that stops for long is ended and replaced. */
  async function runWatched(task: Task, place: number): Promise<ThreadReply> {
    const subject = subjectOf(task);
    const key = () => hashValue([task.name, subject]);
    const earlier = hangs.size > 0 && hangs.get(key());
    if (earlier) throw earlier;
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const hung = new AbortController();
    let last = 0;
    const watch = setInterval(() => {
      if (last > 0 && pulse[0] === last) hung.abort();
      last = pulse[0];
    }, hungMilliseconds).unref();
    try {
      return await threadAt(place).run({ ...task, pulse }, { signal: hung.signal });
    } catch (cause) {
      if (hung.signal.aborted) {
        const error = new DocTuneError("unreadable", "Work on this document hung, and was stopped.", { cause });
        if (subject) hangs.set(key(), error);
        throw error;
      }
      const { code, syscall } = cause as NodeJS.ErrnoException;
      // A long job has no pulse, and works on many documents.
      if (code === "ERR_WORKER_OUT_OF_MEMORY" && pulse[0] > 0)
        throw new DocTuneError("too-large", "This document needs more memory than there is.", { cause });
      // A full disk or a missing package is no fault of the document.
      if (!subject || syscall || code?.includes("MODULE_NOT_FOUND")) throw cause;
      onCrash?.(cause);
      throw new DocTuneError(
        "unreadable",
        "This document crashed the reader or took too much memory. Save it again, or in parts.",
      );
    } finally {
      clearInterval(watch);
    }
  }
  // Tasks wait here, since the pool starts a thread in place of an ended one only when it is handed a new task.
  const inTurn = fairTurns({ places: THREADS, spare: SPARE_THREADS, patience: PATIENCE });
  async function run(task: Task): Promise<unknown> {
    const subject = once ? undefined : subjectOf(task);
    // Only a document that is read stays in a thread's memory.
    const held = subject?.settings && subject.hash;
    const reply = await inTurn(currentOwner?.() ?? "", (place) => runWatched(task, place), held);
    if ("refusal" in reply) throw new DocTuneError(reply.refusal.code, reply.refusal.message);
    return reply.result;
  }
  return new Proxy({} as Compute, {
    get: (_, name: keyof Compute | "then") => (name === "then" ? undefined : (job: unknown) => run({ name, job })),
  });
}
