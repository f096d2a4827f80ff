// Exiting ends every thread, and ONNX Runtime aborts the process if its thread is ended in the middle of a call.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const NAME = "doctune native calls";
const [UNDER_WAY, EXITING] = [0, 1];
const MOST_MILLISECONDS = 3000;

const shared = (getEnvironmentData(NAME) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(8));

/** Makes this process's exit wait for the native calls of the threads that it starts from now on. */
export function exitBetweenNativeCalls(): void {
  if (getEnvironmentData(NAME)) return;
  setEnvironmentData(NAME, shared);
  process.once("exit", () => {
    Atomics.store(shared, EXITING, 1);
    const deadline = Date.now() + MOST_MILLISECONDS;
    while (Atomics.load(shared, UNDER_WAY) > 0 && Date.now() < deadline) Atomics.wait(shared, EXITING, 1, 5);
  });
}

/** Once the process is exiting, the call is not made and this never settles. */
export async function nativeCall<Result>(call: () => Promise<Result>): Promise<Result> {
  Atomics.add(shared, UNDER_WAY, 1);
  try {
    if (!Atomics.load(shared, EXITING)) return await call();
  } finally {
    Atomics.sub(shared, UNDER_WAY, 1);
  }
  return new Promise(() => {});
}

/** Whoever starts threads must call this too: a thread's `process.env` is a copy, which native code does not see. */
export function turnOffTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = "1";
}
