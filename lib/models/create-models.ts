import { omit, pick } from "es-toolkit";
import { hashBytes } from "@/lib/hash";
import type { Budget } from "./budget";
import { type Caller, createCaller, type Retries } from "./caller";
import type { Endpoint, OfferedModel } from "./endpoint";
import { type Gate, memoryGate } from "./gate";
import { type Answer, type Embedder, type Model, type ModelRequest, type Models, userMessage } from "./model";
import { HOW_TO_ADD_A_MODEL, ModelError } from "./model-error";
import { tariffOf, usageOf } from "./prices";
import { estimateTokens, mostTokens } from "./tokens";

export const DEFAULT_MAX_TOKENS = 8192;

export interface AnswerCache {
  get(key: string): Promise<Answer | undefined>;
  set(key: string, answer: Answer, document: string): Promise<void>;
}

type Line = { endpoint: Endpoint; call: Caller };

const keyOf = (endpoint: Endpoint, model: string, request: ModelRequest) =>
  hashBytes(
    JSON.stringify([endpoint.url, model, omit(request, ["signal"])], (_, value) =>
      value?.type === "image" && value.bytes ? hashBytes(value.bytes) : value,
    ),
  );

/** Some servers drop the start of a prompt that is too long, and say nothing. Only their token count shows it. */
function checkNothingDropped(request: ModelRequest, { usage }: Answer, name: string): void {
  const words = request.messages
    .flatMap((message) => (message.role === "assistant" ? [] : message.content))
    .reduce((count, part) => count + (part.type === "text" ? (part.text.match(/\S+/g)?.length ?? 0) : 0), 0);
  if (usage.input < 2000 || usage.input >= words) return;
  throw new ModelError(
    "overflow",
    `${name} read only ${usage.input} tokens of a prompt of ${words} words. Raise the server's context size.`,
  );
}

function modelOn({ endpoint, call }: Line, offered: OfferedModel, cache?: AnswerCache): Model {
  const tariff = tariffOf(endpoint.url, offered);
  const { name, contextTokens } = tariff;
  const inFlight = new Map<string, Promise<Answer>>();

  async function send(request: ModelRequest): Promise<Answer> {
    const tokens = estimateTokens(request);
    if (contextTokens && tokens > contextTokens) {
      throw new ModelError("overflow", `About ${tokens} tokens do not fit the ${contextTokens} that ${name} holds.`);
    }
    const maxTokens = request.maxTokens ?? Math.min(DEFAULT_MAX_TOKENS, Math.ceil((contextTokens ?? Infinity) / 4));
    const reply = await call({
      tariff,
      tokens,
      most: usageOf({ input: mostTokens(request, name), output: maxTokens }),
      signal: request.signal,
      send: (transport, signal) => transport.send({ ...request, model: name, maxTokens, signal }),
    });
    const answer = { ...reply, cached: false };
    checkNothingDropped(request, answer, name);
    return answer;
  }

  async function recall(key: string, request: ModelRequest, document: string): Promise<Answer> {
    const known = await cache?.get(key);
    if (known) return { ...known, cost: known.usage.input > 0 ? tariff.cost(known.usage) : known.cost, cached: true };
    const answer = await send(request);
    await cache?.set(key, answer, document);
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

function embedderOn({ endpoint, call }: Line, offered: OfferedModel): Embedder {
  const { name } = offered;
  const tariff = tariffOf(endpoint.url, { outputPrice: offered.inputPrice && 0, ...offered });
  return {
    name,
    async embed(texts, signal) {
      const prompt = { messages: texts.map(userMessage) };
      const { vectors } = await call({
        tariff,
        tokens: estimateTokens(prompt),
        most: usageOf({ input: mostTokens(prompt, name) }),
        signal,
        async send(transport, signal) {
          const { vectors = [], tokens = 0 } = (await transport.embed?.(name, texts, signal)) ?? {};
          return { vectors, usage: usageOf({ input: tokens }) };
        },
      });
      if (vectors.length === texts.length) return vectors;
      throw new ModelError(
        "bad-answer",
        `${endpoint.name} gave ${vectors.length} embeddings for ${texts.length} texts.`,
      );
    },
  };
}

/** The models of these endpoints, all paid from one budget. Where two offer one name, the first serves it. */
export function createModels(options: {
  endpoints: Endpoint[];
  budget: Budget;
  gate?: Gate;
  cache?: AnswerCache;
  /** Serves a model that no endpoint lists. */
  fallback?: (name: string) => Endpoint | undefined;
  retries?: Retries;
}): Models {
  const { endpoints, gate = memoryGate(), cache, fallback } = options;
  const lines = endpoints.map((endpoint) => ({ endpoint, call: createCaller({ ...options, endpoint, gate }) }));
  const byName = new Map<string, Model>();
  for (const line of lines) {
    for (const offered of line.endpoint.models) {
      if (!byName.has(offered.name)) byName.set(offered.name, modelOn(line, offered, cache));
    }
  }
  const list = [...byName.values()].map((model) => omit(model, ["ask"]));
  const embedding = lines.find(({ endpoint }) => endpoint.embeddingModel && endpoint.transport !== "anthropic");

  return {
    list,
    embedder: embedding?.endpoint.embeddingModel && embedderOn(embedding, embedding.endpoint.embeddingModel),
    get(name = list[0]?.name) {
      const line = name && !byName.has(name) && lines.find(({ endpoint }) => endpoint === fallback?.(name));
      if (line) byName.set(name, modelOn(line, { name }, cache));
      const model = byName.get(name);
      if (model) return model;
      const lack =
        list.length === 0
          ? "No model is set up."
          : `The model ${name} is not set up. These are: ${list.map((each) => each.name).join(", ")}.`;
      throw new ModelError("not-set-up", `${lack} ${HOW_TO_ADD_A_MODEL}`);
    },
  };
}
