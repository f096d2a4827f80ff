// Clients give up on a call after a minute or less, many of them despite progress notices, and a measurement can take
// longer. So a call that is not done soon is answered with a number, under which the agent asks for its result.
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { z } from "zod";
import { type ToolCall, type ToolMessage, textContent } from "@/lib/providers/model";

export type Result = Pick<ToolMessage, "content" | "failed">;

/** In milliseconds: how long a call is given before it is answered with its number, and how long `wait` waits. */
export const USUAL_PATIENCE = { call: 5000, wait: 20_000 };

const CALLS_REMEMBERED = 100;

const numberSchema = z.strictObject({ call: z.int().describe("The number that the call was answered with.") });

export const QUEUE_TOOLS = [
  {
    name: "wait",
    description: "Gives the result of a call that was still working, waiting a while for it. Call it until it does.",
    input: numberSchema,
  },
  {
    name: "cancel_call",
    description: "Stops a call that is still working. The run, its draft and its log stay.",
    input: numberSchema,
  },
];

const saying = (text: string, failed = false): Result => ({ content: [textContent(text)], failed });

type Queued = { number: number; call: ToolCall; stop: AbortController; result: Promise<Result>; isOpen: boolean };

/** Does calls one after another with `perform`, which must not throw, and should stop once its signal is aborted. */
export function createCallQueue(
  perform: (call: ToolCall, signal: AbortSignal) => Promise<Result>,
  patience: typeof USUAL_PATIENCE,
) {
  const inTurn = pLimit(1);
  const calls = new LRUCache<number, Queued>({ max: CALLS_REMEMBERED });
  let last: Queued | undefined;

  /** The same call again, before the agent has had its result, is a retry and not more work. */
  function queue(call: ToolCall): Queued {
    const isRetry = last?.isOpen && last.call.name === call.name && last.call.arguments === call.arguments;
    if (last && isRetry) return last;
    const [number, stop] = [(last?.number ?? 0) + 1, new AbortController()];
    const result = inTurn(async () => {
      const done = stop.signal.aborted ? undefined : await perform(call, stop.signal);
      // A call that succeeded before it could be stopped must not pass for undone.
      return done && !(done.failed && stop.signal.aborted) ? done : saying(`Call ${number} was cancelled.`, true);
    });
    last = { number, call, stop, result, isOpen: true };
    calls.set(number, last);
    return last;
  }

  function cancel(queued: Queued): void {
    queued.isOpen = false;
    queued.stop.abort();
  }

  async function resultWithin(queued: Queued, milliseconds: number, abandoned: AbortSignal): Promise<Result> {
    const timeUp = sleep(milliseconds, undefined, { signal: abandoned, ref: false }).catch(() => undefined);
    const result = await Promise.race([queued.result, timeUp]);
    if (result) queued.isOpen = false;
    const { number, call } = queued;
    return result ?? saying(`Still working on ${call.name}. Call wait with {"call": ${number}} for its result.`);
  }

  /** `abandoned` is the client's cancellation of this request. That of a `wait` ends only the waiting. */
  async function answer(call: ToolCall, abandoned: AbortSignal): Promise<Result> {
    if (!QUEUE_TOOLS.some(({ name }) => name === call.name)) {
      const queued = queue(call);
      if (abandoned.aborted) cancel(queued);
      abandoned.addEventListener("abort", () => cancel(queued));
      return resultWithin(queued, patience.call, abandoned);
    }
    const queued = calls.get(numberSchema.safeParse(JSON.parse(call.arguments)).data?.call ?? 0);
    if (!queued) return saying("No call has that number. Give the one that a call was answered with.", true);
    if (call.name === "cancel_call") cancel(queued);
    return resultWithin(queued, patience.wait, abandoned);
  }

  return { answer, afterAll: (work: () => Promise<void>) => inTurn(work) };
}
