import { omit, pick } from "es-toolkit";
import { hashBytes } from "@/lib/hash";
import { adapting } from "./adapt";
import type { Endpoint, OfferedModel } from "./endpoint";
import { fitImages } from "./fit-images";
import { callByTokens, type Line } from "./line";
import { type Answer, type Model, type ModelRequest, totalCost } from "./model";
import { ModelError } from "./model-error";
import { objectIn } from "./object-in";
import { tariffOf } from "./prices";
import { replayOf } from "./replay";
import { estimateTokens, leastTokens } from "./tokens";

const DEFAULT_MAX_TOKENS = 8192;
/** In tokens. No server cuts a prompt to less, so a lower count is only a server that counts loosely. */
const SMALLEST_CONTEXT = 2000;

export interface AnswerCache {
  get(key: string): Promise<Answer | undefined>;
  set(key: string, answer: Answer, document: string): Promise<void>;
}

const keyOf = (endpoint: Endpoint, model: string, request: ModelRequest) =>
  hashBytes(
    JSON.stringify([endpoint.url, model, omit(request, ["signal"])], (_, value) =>
      value?.type === "image" && value.bytes ? hashBytes(value.bytes) : value,
    ),
  );

/** Some servers drop the start of a prompt that is too long, and say nothing. Only their token count shows it. */
function checkNothingDropped(request: ModelRequest, { usage, cost, milliseconds }: Answer, name: string): void {
  const words = leastTokens(request);
  if (usage.input < SMALLEST_CONTEXT || usage.input >= words) return;
  throw new ModelError(
    "overflow",
    `${name} read only ${usage.input} tokens of a prompt of ${words} words. Raise the server's context size.`,
    { cost, milliseconds },
  );
}

/** An answer that is not even JSON is asked for again the next time, so that trying again can help. */
const isWorthKeeping = ({ output }: ModelRequest, { message, cutOff }: Answer) =>
  !output || cutOff || objectIn(message.text) !== undefined;

export function modelOn(line: Line, offered: OfferedModel, cache?: AnswerCache): Model {
  const { endpoint } = line;
  const tariff = tariffOf(endpoint.url, offered);
  const { name, contextTokens } = tariff;
  const inFlight = new Map<string, Promise<Answer>>();
  const sendAdapted = adapting(endpoint.transport);

  async function sendOnce(request: ModelRequest) {
    const { messages, origin, counted, staleTurns } = replayOf(request, endpoint.transport, name);
    const maxTokens = request.maxTokens ?? Math.min(DEFAULT_MAX_TOKENS, Math.ceil((contextTokens ?? Infinity) / 4));
    const paying = { tariff, prompt: request, counted, maxTokens, signal: request.signal };
    const reply = await callByTokens(line, paying, (transport, signal) =>
      sendAdapted(transport, { ...request, messages, model: name, maxTokens, caching: true, signal }, staleTurns),
    );
    const tokens = reply.usage.input && reply.usage.input + reply.usage.output;
    return { ...reply, message: { ...reply.message, origin: { ...origin, tokens } } };
  }

  /** A malformed answer is chance, so it is asked for once more. */
  async function sendUntilWellFormed(request: ModelRequest) {
    const first = await sendOnce(request);
    if (first.unusable !== "malformed") return first;
    const second = await sendOnce(request);
    const milliseconds = first.milliseconds + second.milliseconds;
    return { ...second, cost: totalCost([first.cost, second.cost]), milliseconds };
  }

  async function send(given: ModelRequest): Promise<Answer> {
    const request = { ...given, messages: await fitImages(given.messages, endpoint.transport) };
    const tokens = estimateTokens(request);
    if (contextTokens && tokens > contextTokens) {
      throw new ModelError("overflow", `About ${tokens} tokens do not fit the ${contextTokens} that ${name} holds.`);
    }
    const { unusable, ...reply } = await sendUntilWellFormed(request);
    const effort = pick(reply, ["cost", "milliseconds"]);
    if (unusable === "malformed") {
      throw new ModelError("bad-answer", `${name} twice gave an answer that broke the form asked for.`, effort);
    }
    if (unusable) {
      const reason = unusable.declined && ` (${unusable.declined.slice(0, 300)})`;
      throw new ModelError("declined", `${name} declined to answer${reason}.`, effort);
    }
    const answer = { ...reply, cached: false };
    checkNothingDropped(request, answer, name);
    return answer;
  }

  async function recall(key: string, request: ModelRequest, document: string): Promise<Answer> {
    const known = await cache?.get(key);
    if (known) return { ...known, cost: known.usage.input > 0 ? tariff.cost(known.usage) : known.cost, cached: true };
    const answer = await send(request);
    if (isWorthKeeping(request, answer)) await cache?.set(key, answer, document);
    return answer;
  }

  function ask(request: ModelRequest): Promise<Answer> {
    if (!cache || !request.document) return send(request);
    const key = keyOf(endpoint, name, request);
    const answer = inFlight.get(key) ?? recall(key, request, request.document).finally(() => inFlight.delete(key));
    inFlight.set(key, answer);
    return answer;
  }

  return { ...pick(tariff, ["name", "price", "contextTokens"]), ask };
}
