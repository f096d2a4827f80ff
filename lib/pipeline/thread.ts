import { once as nextEvent } from "node:events";
import { MessageChannel, parentPort } from "node:worker_threads";
import { workerData } from "piscina";
import { shareReadingsThrough } from "@/lib/documents/read-cache";
import { DocTuneError, type ErrorCode } from "@/lib/errors";
import { traitsOf } from "@/lib/job";
import { type Compute, createCompute } from "./compute";

export type ThreadTask = { name: keyof Compute; job: unknown; pulse: Int32Array };

/** An error loses its class between threads, so a refusal travels as data. */
export type ThreadReply = { result: unknown } | { refusal: { code: ErrorCode; message: string } };

const { cacheDir, once } = workerData as { cacheDir: string; once?: boolean };
const compute = createCompute(cacheDir, { once });

// A thread has no database, so it asks the one that started it.
shareReadingsThrough(async (request) => {
  const { port1, port2: reply } = new MessageChannel();
  parentPort?.postMessage({ request, reply }, [reply]);
  const [{ value }] = await nextEvent(port1, "message");
  port1.close();
  return value;
});

export default async function perform({ name, job, pulse }: ThreadTask): Promise<ThreadReply> {
  // The pool watches a task from its first beat.
  const { isLong } = traitsOf(compute[name]);
  const beat = () => isLong || Atomics.add(pulse, 0, 1);
  const beating = setInterval(beat, 1000);
  beat();
  try {
    return { result: await compute[name](job as never) };
  } catch (error) {
    if (error instanceof DocTuneError) return { refusal: { code: error.code, message: error.message } };
    // A reader that has crashed may have left its memory in any state. Thrown from here, the error ends the thread.
    return await new Promise(() =>
      setImmediate(() => {
        throw error;
      }),
    );
  } finally {
    clearInterval(beating);
  }
}
