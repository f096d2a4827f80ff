import { setTimeout as sleep } from "node:timers/promises";
import type { Budget, Charge } from "./budget";
import type { Endpoint } from "./endpoint";
import { explainFailure } from "./explain-failure";
import { type Gate, MINUTE } from "./gate";
import { usageOf } from "./model";
import { callsForPause, ModelError } from "./model-error";

export type Retries = { attempts: number; firstWait: number };

/** Six attempts span half a minute, or longer where the server says how long to wait. */
const USUAL_RETRIES: Retries = { attempts: 6, firstWait: 1000 };
const TIMEOUT_ATTEMPTS = 2;

function attemptsFor({ fault }: ModelError, { attempts }: Retries): number {
  if (fault === "down") return attempts;
  return fault === "timeout" ? Math.min(TIMEOUT_ATTEMPTS, attempts) : 1;
}

type PaidCall<Result> = {
  /** The prompt's likely size, for the rate limit. */
  tokens: number;
  /** The most that it can cost, in dollars. */
  most: number;
  signal?: AbortSignal;
  /** Gives no charge when the server did not say what was used. */
  send(signal: AbortSignal): Promise<{ result: Result; charge?: Charge }>;
};

type Timed<Result> = Result & { milliseconds: number };
type Outcome<Result> = { result: Timed<Result> } | { error: ModelError; wait?: number };

export type Caller = <Result>(call: PaidCall<Result>) => Promise<Timed<Result>>;

/** Makes calls to one endpoint: within its limits, paid from the budget, and again where that can help. */
export function createCaller(options: {
  endpoint: Endpoint;
  budget: Budget;
  gate: Gate;
  retries?: Retries;
  /** Once it is aborted no call starts. Those in flight are paid for already, and finish. */
  signal?: AbortSignal;
}): Caller {
  const { endpoint, budget, gate, retries = USUAL_RETRIES } = options;
  let outage: { error: ModelError; at: number } | undefined;

  async function attempt<Result>({ most, signal, send }: PaidCall<Result>): Promise<Outcome<Result>> {
    signal?.throwIfAborted();
    options.signal?.throwIfAborted();
    const settle = await budget.reserve(most, signal);
    // A call that is abandoned, or that reports no usage, may still be billed in full.
    const unknown: Charge = { dollars: most, assumed: most > 0, usage: usageOf({}) };
    const timeout = AbortSignal.timeout(Math.ceil(endpoint.timeoutSeconds * 1000));
    const start = performance.now();
    let charge: Charge | undefined;
    try {
      const sent = await send(signal ? AbortSignal.any([signal, timeout]) : timeout);
      charge = sent.charge ?? unknown;
      return { result: { ...sent.result, milliseconds: performance.now() - start } };
    } catch (error) {
      if (!timeout.aborted && !signal?.aborted) return explainFailure(error, endpoint);
      charge = unknown;
      signal?.throwIfAborted();
      const message = `${endpoint.name} gave no answer within ${endpoint.timeoutSeconds} seconds.`;
      return { error: new ModelError("timeout", message) };
    } finally {
      await settle(charge);
    }
  }

  return async (call) => {
    const queuedAt = performance.now();
    for (let count = 1; ; count++) {
      const leave = await gate(endpoint, call.tokens, call.signal);
      try {
        // Calls that stood in line behind one that found the endpoint out of service would only find the same.
        if (outage && outage.at >= queuedAt) throw outage.error;
        const outcome = await attempt(call);
        if ("result" in outcome) return outcome.result;
        const { error, wait: asked } = outcome;
        if (count >= attemptsFor(error, retries)) {
          if (callsForPause(error)) outage = { error, at: performance.now() };
          throw error;
        }
        const wait = Math.min(asked ?? retries.firstWait * 2 ** (count - 1) * (1 + Math.random() / 4), MINUTE);
        // The place is kept while waiting, so that a server that is struggling gets fewer calls, not others instead.
        await sleep(wait, undefined, { signal: call.signal });
      } finally {
        await leave();
      }
    }
  };
}
