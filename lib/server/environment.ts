import pLimit from "p-limit";
import { THREADS } from "@/lib/machine";
import type { Compute } from "@/lib/pipeline/compute";
import type { Environment } from "@/lib/pipeline/environment";
import { withReuse } from "@/lib/pipeline/reuse";
import { compute } from "./compute";

/**
 * Long work asks for hundreds of tasks at once. It hands the threads a few at a time, so that a page's picture, a draft
 * or a single document waits for one of them and not for all.
 */
function givingWay(pool: Compute, signal?: AbortSignal): Compute {
  const inTurn = pLimit(THREADS);
  return new Proxy(pool, {
    // With a `then`, it would be taken for a promise.
    get: (all, name: keyof Compute | "then") =>
      name === "then"
        ? undefined
        : (job: never) =>
            inTurn((): Promise<unknown> => {
              signal?.throwIfAborted();
              return all[name](job);
            }),
  });
}

/** An environment that remembers its own work and nobody else's. Once `signal` is aborted, no task of it starts. */
export const newEnvironment = (signal?: AbortSignal): Environment => ({
  compute: withReuse(givingWay(compute(), signal)),
});
