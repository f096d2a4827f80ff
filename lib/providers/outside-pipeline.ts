import { z } from "zod";
import type { JsonObject } from "@/lib/values/json";
import type { Caller } from "./caller";
import type { Endpoint } from "./endpoint";
import { type OutsideAnswer, usageOf } from "./model";
import { ModelError } from "./model-error";

const USUAL_MOST_PER_CALL = 0.1;

const answerSchema = z.object({
  output: z.record(z.string(), z.json()),
  cost: z.number().min(0).nullish(),
  confidence: z.record(z.string(), z.number().min(0).max(1)).default({}),
});

async function post({ name, url, key }: Endpoint, input: JsonObject, signal: AbortSignal) {
  const { patientFetch } = await import("./transports/transport");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const response = await patientFetch(url, { method: "POST", headers, body: JSON.stringify(input), signal });
  if (!response.ok) {
    // A 500 is the pipeline failing on this input or these settings, which is a result and not an outage.
    const status = response.status === 500 ? 422 : response.status;
    throw Object.assign(new Error(`${response.status} ${await response.text()}`), {
      status,
      headers: response.headers,
    });
  }
  const parsed = answerSchema.safeParse(await response.json().catch(() => signal.throwIfAborted()));
  return parsed.data ?? new ModelError("bad-answer", `${name} must answer JSON such as {"output": {…}, "cost": 0.01}.`);
}

/** Posts one input to a system outside DocTune, with the limits, retries and budget of any other call. */
export async function callPipeline(
  line: { endpoint: Endpoint; call: Caller },
  input: JsonObject,
): Promise<OutsideAnswer> {
  const { answer, milliseconds } = await line.call({
    tokens: 0,
    most: line.endpoint.mostPerCall ?? USUAL_MOST_PER_CALL,
    async send(signal) {
      const answer = await post(line.endpoint, input, signal);
      const dollars = answer instanceof ModelError ? undefined : (answer.cost ?? undefined);
      const charge = dollars === undefined ? undefined : { dollars, assumed: false, usage: usageOf({}) };
      return { result: { answer }, charge };
    },
  });
  if (answer instanceof ModelError) throw answer;
  return { ...answer, cost: answer.cost ?? null, milliseconds };
}
