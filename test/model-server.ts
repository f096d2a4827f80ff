import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { hashBytes } from "@/lib/hash";
import { type Budget, memoryBudget } from "@/lib/providers/budget";
import { type AnswerCache, createModels } from "@/lib/providers/create-models";
import { type Endpoint, type EndpointSettings, endpointSchema } from "@/lib/providers/endpoint";
import { isSignedFor } from "./providers/aws-signature";
import { anthropic, bedrock } from "./providers/claude";
import { chat, responses } from "./providers/openai";
import type { Failure, Protocol, Received, Scripted, Turn, Wire } from "./providers/protocol";

export type { Received, Scripted };

/** Answers in order, or a function of each request and its number from 0. */
export type Script = Scripted[] | ((request: Received, index: number) => Scripted | Promise<Scripted>);

export const TRANSPORTS = ["chat", "responses", "anthropic", "bedrock"] as const;

/** By the last step of a request's path. */
const PROTOCOLS: Record<string, Protocol> = { completions: chat, responses, messages: anthropic, converse: bedrock };

const TEXT_KEYS = new Set(["", "content", "text", "output", "arguments"]);
const IMAGE = /(?<=data:image\/jpeg;base64,|"media_type":"image\/jpeg","data":"|"source":\{"bytes":")[^"]*/g;
const CACHE_MARK = /,"cache_control":\{.*?\}|,"prompt_cache_breakpoint":\{.*?\}|,\{"cachePoint":\{.*?\}\}/g;
/** No provider caches a shorter prefix. */
const LEAST_CACHED_TOKENS = 1024;

function textsIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return TEXT_KEYS.has(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, key));
  return Object.entries(value ?? {}).flatMap(([name, inner]) => textsIn(inner, name));
}

const tokensIn = (wire: string) => Math.ceil(wire.replace(/[\w+/=]{1000,}/g, "").length / 4);

function receivedOf({ url: path = "", headers }: IncomingMessage, wire: string): Received {
  const body = JSON.parse(wire || "{}");
  const turns = body.messages ?? body.input ?? [];
  const format = body.response_format?.json_schema ?? body.text?.format ?? body.output_config?.format;
  const written = body.outputConfig?.textFormat?.structure.jsonSchema.schema;
  return {
    path,
    headers,
    body,
    model: body.model ?? decodeURIComponent(path.split("/").at(-2) ?? ""),
    text: textsIn([body.system, body.instructions, turns]).join("\n"),
    last: textsIn(turns.at(-1)).join("\n"),
    images: wire.match(IMAGE)?.length ?? 0,
    hasTools: Boolean(body.tools ?? body.toolConfig),
    output: written ? JSON.parse(written) : format?.schema,
    tokens: tokensIn(wire),
  };
}

/** What is no picture at all has no size. */
const imagesIn = (wire: string) =>
  Promise.all(
    (wire.match(IMAGE) ?? []).map(async (data) => {
      const bytes = Buffer.from(data, "base64");
      const { width, height } = await sharp(bytes)
        .metadata()
        .catch(() => ({ width: 0, height: 0 }));
      return { width, height, bytes: bytes.length };
    }),
  );

/** Reads the longest prefix of a request that it holds, and writes those that the request marks. */
function promptCache() {
  const held = new Map<string, number>();
  return (request: Received, protocol: Protocol) => {
    const { model, system, instructions, tools, toolConfig, messages, input } = request.body;
    const marked = JSON.stringify([model, system, instructions, tools, toolConfig, messages ?? input]);
    const prompt = marked.replace(CACHE_MARK, "");
    const ends = [...marked.matchAll(CACHE_MARK)].map(
      ({ index }) => marked.slice(0, index).replace(CACHE_MARK, "").length,
    );
    if (protocol.cachesAll(request)) ends.push(prompt.replace(/[\]}]+$/, "").length);
    const upTo = (length: number) => tokensIn(prompt.slice(0, length));
    const keyUpTo = (length: number) => hashBytes(prompt.slice(0, length));
    const known = [...new Set(held.values())].filter(
      (length) => length <= (ends.at(-1) ?? 0) && held.has(keyUpTo(length)),
    );
    const worthy = ends.filter((end) => upTo(end) >= LEAST_CACHED_TOKENS);
    for (const end of worthy) held.set(keyUpTo(end), end);
    const read = upTo(Math.max(0, ...known));
    return { read, written: Math.max(0, upTo(worthy.at(-1) ?? 0) - read) };
  };
}

function turnOf(request: Received, scripted: Scripted, index: number, cache: { read: number; written: number }): Turn {
  const text = scripted.text ?? JSON.stringify(scripted.json) ?? "";
  const calls = (scripted.toolCalls ?? []).map(({ name, arguments: given = {} }, at) => ({
    id: `call_${index}_${at}`,
    name,
    given,
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  }));
  const length = text.length + calls.reduce((sum, call) => sum + call.arguments.length, 0);
  const { input = request.tokens, output = Math.ceil(length / 4), cached = 0 } = scripted.usage ?? {};
  const end = scripted.stop ?? (scripted.cutOff ? "cut-off" : calls.length > 0 ? "tools" : "done");
  return {
    index,
    text,
    calls,
    end,
    usage: { input, output, ...(scripted.usage ? { read: cached, written: 0 } : cache) },
  };
}

/** Counts of each letter: texts with like words get like vectors. */
const embeddingOf = (text: string) =>
  [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.toLowerCase().split(letter).length - 1);

type Sent = { body: object } & Pick<Scripted, "status" | "headers">;

/** What needs no script: the list of models, and embeddings. */
function unscripted({ path, body, tokens }: Received): Sent {
  if (/\/models(\?|$)/.test(path)) return { body: { data: [{ id: "scripted" }] } };
  if (path.endsWith("/invoke"))
    return { body: { embedding: embeddingOf(body.inputText), inputTextTokenCount: tokens } };
  if (!path.endsWith("/embeddings")) return { status: 404, body: { error: { message: `There is no ${path}.` } } };
  const data = body.input.map((input: Wire, index: number) => ({
    index,
    embedding: embeddingOf(input.image ?? input),
  }));
  return { body: { data, usage: { prompt_tokens: tokens } } };
}

const failed = (protocol: Protocol, failure: Failure): Sent => ({
  status: failure.status,
  ...protocol.failure(failure),
});

/**
 * A server on 127.0.0.1 that speaks all four protocols and answers from a script, for the real clients to talk to.
 * It refuses what the provider would, before the script sees it. Its one model is named "scripted", and costs $1 a
 * million tokens in and $5 out.
 */
export async function startModelServer(script: Script) {
  const requests: Received[] = [];
  /** Why requests were refused. */
  const breaches: string[] = [];
  const load = { now: 0, most: 0 };
  const cache = promptCache();

  async function scriptedAnswer(request: Received, protocol: Protocol): Promise<Sent> {
    const index = requests.push(request) - 1;
    load.most = Math.max(load.most, ++load.now);
    const scripted = await Promise.resolve(Array.isArray(script) ? script[index] : script(request, index));
    if (scripted?.delay) await sleep(scripted.delay, undefined, { ref: false });
    load.now--;
    if (!scripted) return failed(protocol, { status: 400, message: `The script has no answer ${index}.` });
    if (scripted.fail) return failed(protocol, protocol.troubles[scripted.fail]);
    const { status, headers, error = status ? { message: "Scripted failure." } : undefined } = scripted;
    if (error) return { status, headers, body: scripted.body ?? (protocol === bedrock ? error : { error }) };
    return { headers, body: protocol.answer(request, turnOf(request, scripted, index, cache(request, protocol))) };
  }

  async function answer(incoming: IncomingMessage): Promise<Sent> {
    const wire = await textOf(incoming);
    const request = receivedOf(incoming, wire);
    if (incoming.headers.authorization?.startsWith("AWS4") && !isSignedFor("bedrock", incoming, wire)) {
      return failed(bedrock, {
        status: 403,
        type: "InvalidSignatureException",
        message: "The signature does not match.",
      });
    }
    const protocol = PROTOCOLS[request.path.split("/").at(-1) ?? ""];
    if (!protocol) return unscripted(request);
    const [breach] = protocol.breaches(request, await imagesIn(wire));
    if (!breach) return scriptedAnswer(request, protocol);
    breaches.push(breach);
    return failed(protocol, { status: 400, message: breach });
  }

  const server = createServer(async (incoming, response) => {
    const sent = await answer(incoming);
    response.writeHead(sent.status ?? 200, { "content-type": "application/json", ...sent.headers });
    response.end(JSON.stringify(sent.body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const endpoint = (settings: Partial<EndpointSettings> = {}): Endpoint => ({
    ...endpointSchema.parse({
      name: "Test server",
      transport: "chat",
      url: settings.transport === "anthropic" || settings.transport === "bedrock" ? origin : `${origin}/v1`,
      models: [{ name: "scripted", inputPrice: 1, outputPrice: 5, contextTokens: 200_000 }],
      ...settings,
    }),
    key: "test-key-0123456789",
  });

  return {
    /** For OPENAI_BASE_URL. */
    url: `${origin}/v1`,
    /** For ANTHROPIC_BASE_URL and BEDROCK_BASE_URL. */
    origin,
    requests,
    breaches,
    load,
    endpoint,
    models: ({ budget = memoryBudget(), cache, key, ...settings }: Partial<Endpoint> & Paying = {}) =>
      createModels({
        endpoints: [{ ...endpoint(settings), ...(key !== undefined && { key }) }],
        ...{ budget, cache, retries: { attempts: 3, firstWait: 1 } },
      }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

type Paying = { budget?: Budget; cache?: AnswerCache };
