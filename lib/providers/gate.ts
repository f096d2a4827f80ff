import { setTimeout as sleep } from "node:timers/promises";
import { memoize, Semaphore, sumBy } from "es-toolkit";
import type { EndpointSettings } from "./endpoint";

export type Limits = Pick<EndpointSettings, "name" | "concurrency" | "requestsPerMinute" | "tokensPerMinute">;

/** Waits until an endpoint's limits allow one more call. The function returned gives its place back. */
export type Gate = (limits: Limits, tokens: number, signal?: AbortSignal) => Promise<() => unknown>;

export const MINUTE = 60_000;

/** Whether a call may start, given those of the last minute. One that is larger than the limit goes alone. */
export function isWithinRate(limits: Limits, lastMinute: { requests: number; tokens: number }, tokens: number) {
  const { requestsPerMinute = Infinity, tokensPerMinute = Infinity } = limits;
  if (lastMinute.requests === 0) return true;
  return lastMinute.requests < requestsPerMinute && lastMinute.tokens + tokens <= tokensPerMinute;
}

/** Holds the limits within one process. */
export function memoryGate(): Gate {
  const stateOf = memoize(
    (limits: Limits) => ({ places: new Semaphore(limits.concurrency), calls: [] as { at: number; tokens: number }[] }),
    { getCacheKey: ({ name, concurrency }: Limits) => `${concurrency} ${name}` },
  );
  return async (limits, tokens) => {
    const { places, calls } = stateOf(limits);
    await places.acquire();
    for (;;) {
      while (calls.length > 0 && calls[0].at <= Date.now() - MINUTE) calls.shift();
      if (isWithinRate(limits, { requests: calls.length, tokens: sumBy(calls, (call) => call.tokens) }, tokens)) break;
      await sleep(calls[0].at + MINUTE - Date.now());
    }
    calls.push({ at: Date.now(), tokens });
    return () => places.release();
  };
}
