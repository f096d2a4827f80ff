import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Budget, memoryBudget } from "@/lib/models/budget";
import { type AnswerCache, createModels } from "@/lib/models/create-models";
import { type Endpoint, type EndpointSettings, endpointSchema } from "@/lib/models/endpoint";

/** What the server answers. `arguments` given as a string go out as they are, broken or not. */
export type Scripted = {
  text?: string;
  /** Sent as the text, in JSON. */
  json?: unknown;
  toolCalls?: { name: string; arguments?: unknown }[];
  cutOff?: boolean;
  /** Four characters a token unless given. */
  usage?: { input?: number; output?: number; cached?: number };
  /** Milliseconds before the answer. */
  delay?: number;
  /** An HTTP failure instead of an answer. */
  status?: number;
  error?: { message: string; code?: string | number };
  headers?: Record<string, string>;
};

export type Received = {
  path: string;
  headers: Record<string, unknown>;
  body: Record<string, unknown>;
  /** All the text of the conversation, the system prompt first. */
  text: string;
  /** The text of its last message. */
  last: string;
  images: number;
  /** The JSON Schema asked for. */
  output?: { properties: Record<string, unknown> };
  tokens: number;
};

/** Answers in order, or a function of each request and its number from 0. */
export type Script = Scripted[] | ((request: Received, index: number) => Scripted | Promise<Scripted>);

const TEXT_KEYS = new Set(["", "content", "text", "output", "arguments"]);

function textsIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return TEXT_KEYS.has(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, key));
  return Object.entries(value ?? {}).flatMap(([name, inner]) => textsIn(inner, name));
}

type Format = { schema?: Received["output"] };

function receivedOf(path: string, headers: Received["headers"], body: Received["body"]): Received {
  const turns = (body.messages ?? body.input ?? []) as unknown[];
  const { response_format, text, output_config } = body as Record<string, Record<string, Format> | undefined>;
  const wire = JSON.stringify(body);
  return {
    path,
    headers,
    body,
    text: textsIn([body.system, body.instructions, turns]).join("\n"),
    last: textsIn(turns.at(-1)).join("\n"),
    images: wire.match(/data:image\/|"type":"base64"/g)?.length ?? 0,
    output: (response_format?.json_schema ?? text?.format ?? output_config?.format)?.schema,
    tokens: Math.ceil(wire.replace(/[\w+/=]{1000,}/g, "").length / 4),
  };
}

function answerBody(request: Received, scripted: Scripted, index: number): object {
  const text = scripted.text ?? JSON.stringify(scripted.json) ?? "";
  const calls = (scripted.toolCalls ?? []).map(({ name, arguments: given = {} }, at) => ({
    id: `call_${index}_${at}`,
    name,
    given,
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  }));
  const written = text.length + calls.reduce((sum, call) => sum + call.arguments.length, 0);
  const { input = request.tokens, output = Math.ceil(written / 4), cached = 0 } = scripted.usage ?? {};
  if (request.path.endsWith("/messages")) {
    return {
      type: "message",
      role: "assistant",
      content: [
        { type: "thinking", thinking: "", signature: `signed-${index}` },
        ...(text ? [{ type: "text", text }] : []),
        ...calls.map(({ id, name, given }) => ({ type: "tool_use", id, name, input: given })),
      ],
      stop_reason: scripted.cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
      usage: { input_tokens: input - cached, output_tokens: output, cache_read_input_tokens: cached },
    };
  }
  if (request.path.endsWith("/responses")) {
    return {
      object: "response",
      output: [
        { type: "reasoning", id: `rs_${index}`, summary: [], encrypted_content: `signed-${index}` },
        { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
        ...calls.map((call) => ({
          type: "function_call",
          call_id: call.id,
          name: call.name,
          arguments: call.arguments,
        })),
      ],
      incomplete_details: scripted.cutOff ? { reason: "max_output_tokens" } : null,
      usage: { input_tokens: input, output_tokens: output, input_tokens_details: { cached_tokens: cached } },
    };
  }
  const toolCalls = calls.map(({ id, name, arguments: written }) => ({
    id,
    type: "function",
    function: { name, arguments: written },
  }));
  const message = { role: "assistant", content: text || null, reasoning_details: [{ signature: `signed-${index}` }] };
  return {
    choices: [
      {
        message: { ...message, tool_calls: calls.length > 0 ? toolCalls : undefined },
        finish_reason: scripted.cutOff ? "length" : calls.length > 0 ? "tool_calls" : "stop",
      },
    ],
    usage: { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } },
  };
}

/** Counts of each letter: texts with like words get like vectors. */
const embeddingOf = (text: string) =>
  [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.toLowerCase().split(letter).length - 1);

/**
 * A server on 127.0.0.1 that speaks all three protocols and answers from a script, for the real SDK clients to talk to.
 * Its one model is named "scripted", and costs $1 a million tokens in and $5 out.
 */
export async function startModelServer(script: Script) {
  const requests: Received[] = [];
  const load = { now: 0, most: 0 };

  async function answer(request: Received): Promise<{ body: object } & Pick<Scripted, "status" | "headers">> {
    if (/\/models(\?|$)/.test(request.path)) return { body: { data: [{ id: "scripted" }] } };
    if (request.path.endsWith("/embeddings")) {
      const data = (request.body.input as (string | { image: string })[]).map((input, index) => ({
        index,
        embedding: embeddingOf(typeof input === "string" ? input : input.image),
      }));
      return { body: { data, usage: { prompt_tokens: request.tokens } } };
    }
    const index = requests.push(request) - 1;
    load.most = Math.max(load.most, ++load.now);
    const scripted = await Promise.resolve(Array.isArray(script) ? script[index] : script(request, index));
    if (scripted?.delay) await sleep(scripted.delay, undefined, { ref: false });
    load.now--;
    if (!scripted) return { status: 400, body: { error: { message: `The script has no answer ${index}.` } } };
    const { status, headers, error = status ? { message: "Scripted failure." } : undefined } = scripted;
    return { status, headers, body: error ? { error } : answerBody(request, scripted, index) };
  }

  const server = createServer(async (incoming, response) => {
    const body = incoming.method === "POST" ? ((await json(incoming)) as Received["body"]) : {};
    const sent = await answer(receivedOf(incoming.url ?? "", incoming.headers, body));
    response.writeHead(sent.status ?? 200, { "content-type": "application/json", ...sent.headers });
    response.end(JSON.stringify(sent.body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const endpoint = (settings: Partial<EndpointSettings> = {}): Endpoint => ({
    ...endpointSchema.parse({
      name: "Test server",
      transport: "chat",
      url: settings.transport === "anthropic" ? origin : `${origin}/v1`,
      models: [{ name: "scripted", inputPrice: 1, outputPrice: 5, contextTokens: 200_000 }],
      ...settings,
    }),
    key: "test-key-0123456789",
  });

  return {
    /** For OPENAI_BASE_URL. */
    url: `${origin}/v1`,
    requests,
    load,
    endpoint,
    models: ({ budget = memoryBudget(), cache, ...settings }: Partial<EndpointSettings> & Paying = {}) =>
      createModels({ endpoints: [endpoint(settings)], budget, cache, retries: { attempts: 3, firstWait: 1 } }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

type Paying = { budget?: Budget; cache?: AnswerCache };
