import { omit, once, pick } from "es-toolkit";
import { hashBytes } from "@/lib/hash";
import type { Budget } from "./budget";
import { type Caller, createCaller, type Retries } from "./caller";
import type { Endpoint, OfferedModel } from "./endpoint";
import { type Gate, memoryGate } from "./gate";
import {
  type Answer,
  type Content,
  contentShown,
  type Embedder,
  type Model,
  type ModelRequest,
  type Models,
  textContent,
  textIn,
  type Usage,
  userMessage,
} from "./model";
import { HOW_TO_ADD_A_MODEL, ModelError } from "./model-error";
import { callPipeline } from "./outside-pipeline";
import { type Tariff, tariffOf, usageOf } from "./prices";
import { estimateTokens, mostTokens, type Prompt } from "./tokens";
import { openTransport } from "./transports/open-transport";
import type { Transport } from "./transports/transport";

const DEFAULT_MAX_TOKENS = 8192;

export interface AnswerCache {
  get(key: string): Promise<Answer | undefined>;
  set(key: string, answer: Answer, document: string): Promise<void>;
}

type Line = { endpoint: Endpoint; call: Caller; transport: () => Promise<Transport> };

/** A call that is priced by its tokens. */
async function callByTokens<Result extends { usage: Usage }>(
  { call, transport }: Line,
  options: { tariff: Tariff; prompt: Prompt; maxTokens: number; signal?: AbortSignal },
  send: (transport: Transport, signal: AbortSignal) => Promise<Result>,
) {
  const { tariff, prompt, maxTokens, signal } = options;
  const most = usageOf({ input: mostTokens(prompt, tariff.name), output: maxTokens });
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

const keyOf = (endpoint: Endpoint, model: string, request: ModelRequest) =>
  hashBytes(
    JSON.stringify([endpoint.url, model, omit(request, ["signal"])], (_, value) =>
      value?.type === "image" && value.bytes ? hashBytes(value.bytes) : value,
    ),
  );

/** In tokens. No server cuts a prompt to less, so a lower count is only a server that counts loosely. */
const SMALLEST_CONTEXT = 2000;

/** Some servers drop the start of a prompt that is too long, and say nothing. Only their token count shows it. */
function checkNothingDropped(request: ModelRequest, { usage }: Answer, name: string): void {
  const words = textIn(contentShown(request.messages)).match(/\S+/g)?.length ?? 0;
  if (usage.input < SMALLEST_CONTEXT || usage.input >= words) return;
  throw new ModelError(
    "overflow",
    `${name} read only ${usage.input} tokens of a prompt of ${words} words. Raise the server's context size.`,
  );
}

function modelOn(line: Line, offered: OfferedModel, cache?: AnswerCache): Model {
  const { endpoint } = line;
  const tariff = tariffOf(endpoint.url, offered);
  const { name, contextTokens } = tariff;
  const inFlight = new Map<string, Promise<Answer>>();

  async function send(request: ModelRequest): Promise<Answer> {
    const tokens = estimateTokens(request);
    if (contextTokens && tokens > contextTokens) {
      throw new ModelError("overflow", `About ${tokens} tokens do not fit the ${contextTokens} that ${name} holds.`);
    }
    const maxTokens = request.maxTokens ?? Math.min(DEFAULT_MAX_TOKENS, Math.ceil((contextTokens ?? Infinity) / 4));
    const reply = await callByTokens(line, { ...request, tariff, prompt: request, maxTokens }, (transport, signal) =>
      transport.send({ ...request, model: name, maxTokens, signal }),
    );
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

function embedderOn(line: Line, offered: NonNullable<Endpoint["embeddingModel"]>): Embedder {
  const { name, inputPrice, takesImages } = offered;
  const tariff = tariffOf(line.endpoint.url, { outputPrice: inputPrice === undefined ? undefined : 0, ...offered });
  async function embed(inputs: Content[], signal?: AbortSignal) {
    const call = { tariff, prompt: { messages: [userMessage(inputs)] }, maxTokens: 0, signal };
    const { vectors } = await callByTokens(line, call, async (transport, signal) => {
      const { vectors = [], tokens = 0 } = (await transport.embed?.(name, inputs, signal)) ?? {};
      return { vectors, usage: usageOf({ input: tokens }) };
    });
    if (vectors.length === inputs.length) return vectors;
    throw new ModelError("bad-answer", `${name} gave ${vectors.length} embeddings for ${inputs.length} inputs.`);
  }
  return {
    name,
    embed: (texts, signal) => embed(texts.map(textContent), signal),
    embedImages: takesImages ? embed : undefined,
  };
}

/** The models of these endpoints, all paid from one budget. Where two offer one name, the first serves it. */
export function createModels(options: {
  endpoints: Endpoint[];
  budget: Budget;
  gate?: Gate;
  cache?: AnswerCache;
  retries?: Retries;
  signal?: AbortSignal;
}): Models {
  const { endpoints, gate = memoryGate(), cache } = options;
  const lines = endpoints.map((endpoint) => ({
    endpoint,
    call: createCaller({ ...options, endpoint, gate }),
    transport: once(() => openTransport(endpoint)),
  }));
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
    pipeline(name) {
      const line = lines.find(({ endpoint }) => endpoint.transport === "pipeline" && endpoint.name === name);
      if (line) return (input) => callPipeline(line, input);
      const advice = "An admin can add it on the Models page, or name it in DOCTUNE_PIPELINES.";
      throw new ModelError("not-set-up", `No outside pipeline is called ${name}. ${advice}`);
    },
    get(name = list[0]?.name) {
      const line = name && !byName.has(name) && lines.find(({ endpoint }) => endpoint.alsoServes?.(name));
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
