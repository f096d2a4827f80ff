import { setTimeout as sleep } from "node:timers/promises";
import { once } from "es-toolkit";
import type { Budget, Charge } from "./budget";
import type { Endpoint } from "./endpoint";
import { explainFailure } from "./explain-failure";
import { type Gate, MINUTE } from "./gate";
import type { Usage } from "./model";
import { callsForPause, ModelError } from "./model-error";
import { type Tariff, usageOf } from "./prices";
import { openTransport } from "./transports/open-transport";
import type { Transport } from "./transports/transport";

export type Retries = { attempts: number; firstWait: number };

/** Six attempts span half a minute, or longer where the server says how long to wait. */
const USUAL_RETRIES: Retries = { attempts: 6, firstWait: 1000 };
const TIMEOUT_ATTEMPTS = 2;

type PaidCall<Result> = {
  tariff: Tariff;
  /** The prompt's likely size, for the rate limit. */
  tokens: number;
  /** The most that it can use. */
  most: Usage;
  signal?: AbortSignal;
  send(transport: Transport, signal: AbortSignal): Promise<Result>;
};

type Priced<Result> = Result & { cost: number | null; milliseconds: number };
type Outcome<Result> = { result: Priced<Result> } | { error: ModelError; wait?: number };

export type Caller = <Result extends { usage: Usage }>(call: PaidCall<Result>) => Promise<Priced<Result>>;

/** Makes calls to one endpoint: within its limits, paid from the budget, and again where that can help. */
export function createCaller(options: { endpoint: Endpoint; budget: Budget; gate: Gate; retries?: Retries }): Caller {
  const { endpoint, budget, gate, retries = USUAL_RETRIES } = options;
  const transport = once(() => openTransport(endpoint));
  let outage: { error: ModelError; at: number } | undefined;

  async function attempt<Result extends { usage: Usage }>(call: PaidCall<Result>): Promise<Outcome<Result>> {
    const { tariff, most, signal, send } = call;
    signal?.throwIfAborted();
    const opened = await transport();
    const bound = tariff.charge({ ...most, cacheWrite: most.input });
    const settle = await budget.reserve(Math.max(bound, tariff.charge(most)), signal);
    // A call that is abandoned, or that reports no usage, may still be billed in full.
    const unknown: Charge = { dollars: tariff.charge(most), assumed: true, usage: usageOf({}) };
    const timeout = AbortSignal.timeout(endpoint.timeoutSeconds * 1000);
    const start = performance.now();
    let charge: Charge | undefined;
    try {
      const result = await send(opened, signal ? AbortSignal.any([signal, timeout]) : timeout);
      const { usage } = result;
      const cost = usage.input > 0 || tariff.cost(most) === 0 ? tariff.cost(usage) : null;
      charge = usage.input > 0 ? { dollars: tariff.charge(usage), assumed: cost === null, usage } : unknown;
      return { result: { ...result, cost, milliseconds: performance.now() - start } };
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
        const allowed = error.fault === "down" ? retries.attempts : error.fault === "timeout" ? TIMEOUT_ATTEMPTS : 1;
        if (count >= allowed) {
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
