import { workerData } from "piscina";
import { DocTuneError, type ErrorCode } from "@/lib/errors";
import { type Compute, createCompute } from "./compute";

export type ThreadTask = { name: keyof Compute; job: unknown; pulse?: Int32Array };

/** An error loses its class between threads, so a refusal travels as data. */
export type ThreadReply = { result: unknown } | { refusal: { code: ErrorCode; message: string } };

const { cacheDir, once } = workerData as { cacheDir: string; once?: boolean };
const compute = createCompute(cacheDir, { once });

export default async function perform({ name, job, pulse }: ThreadTask): Promise<ThreadReply> {
  const beat = () => pulse && Atomics.add(pulse, 0, 1);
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
