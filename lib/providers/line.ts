import type { Caller } from "./caller";
import type { Endpoint } from "./endpoint";
import { type Usage, usageOf } from "./model";
import type { Tariff } from "./prices";
import { type Counted, estimateTokens, mostTokens, type Prompt } from "./tokens";
import type { Transport } from "./transports/transport";

/** An endpoint, with the means to call it. */
export type Line = { endpoint: Endpoint; call: Caller; transport: () => Promise<Transport> };

/** A call that is priced by its tokens. */
export async function callByTokens<Result extends { usage: Usage }>(
  { call, transport }: Line,
  options: { tariff: Tariff; prompt: Prompt; counted?: Counted; maxTokens: number; signal?: AbortSignal },
  send: (transport: Transport, signal: AbortSignal) => Promise<Result>,
) {
  const { tariff, prompt, counted, maxTokens, signal } = options;
  const most = usageOf({ input: mostTokens(prompt, tariff.name, counted), output: maxTokens });
  const opened = await transport();
  return call({
    tokens: estimateTokens(prompt),
    most: Math.max(tariff.charge(most), tariff.charge({ ...most, cacheWrite: most.input })),
    signal,
    async send(signal) {
      const result = await send(opened, signal);
      const { usage } = result;
      if (usage.input === 0) return { result: { ...result, cost: tariff.cost(most) === 0 ? 0 : null } };
      const cost = tariff.cost(usage);
      return { result: { ...result, cost }, charge: { dollars: tariff.charge(usage), assumed: cost === null, usage } };
    },
  });
}
