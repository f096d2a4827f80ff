import type { Endpoint } from "@/lib/providers/endpoint";
import { type Content, type Message, textIn } from "@/lib/providers/model";
import { ModelError } from "@/lib/providers/model-error";
import type { Json } from "@/lib/values/json";
import { postToAws } from "./aws";
import { base64Of, type Call, inputOf, type ServerReply, type Transport, type Unusable } from "./transport";

type Turn = { role: "user" | "assistant"; content: object[] };

type Conversed = {
  output?: { message?: { content: { text?: string; toolUse?: { toolUseId: string; name: string; input: Json } }[] } };
  stopReason: string;
  usage?: {
    inputTokens?: number;
    outputTokens?: number;
    cacheReadInputTokens?: number;
    cacheWriteInputTokens?: number;
  };
};

const CACHE_POINT = { cachePoint: { type: "default" } };
/** The other makers' models refuse a cache point. An application's own profile does not tell its model. */
const MAY_CACHE = /claude|nova|^arn:/;

const UNUSABLE: Record<string, Unusable> = {
  content_filtered: { declined: "content filter" },
  guardrail_intervened: { declined: "guardrail" },
  refusal: { declined: "" },
  malformed_model_output: "malformed",
  malformed_tool_use: "malformed",
};

function blocksOf(content: Content[], caching: boolean): object[] {
  return content.flatMap((part): object[] => {
    if (part.type === "image") return [{ image: { format: "jpeg", source: { bytes: base64Of(part) } } }];
    return [...(part.text.trim() ? [{ text: part.text }] : []), ...(caching && part.cache ? [CACHE_POINT] : [])];
  });
}

function contentOf(message: Message, caching: boolean): object[] {
  if (message.role === "user") return blocksOf(message.content, caching);
  if (message.role === "tool") {
    // Only some models take a status or an image inside a result. All take words, and an image after it.
    const text = `${message.failed ? "Failed: " : ""}${textIn(message.content) || "The image follows."}`;
    const images = message.content.filter(({ type }) => type === "image");
    return [{ toolResult: { toolUseId: message.callId, content: [{ text }] } }, ...blocksOf(images, false)];
  }
  if (message.original) return message.original as object[];
  const calls = message.toolCalls.map((call) => ({
    toolUse: { toolUseId: call.id, name: call.name, input: inputOf(call) },
  }));
  return [...(message.text.trim() ? [{ text: message.text }] : []), ...calls];
}

/** Roles must alternate, and a turn must begin with the results of all the calls before it. */
function turnsOf(messages: Message[], caching: boolean): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    if (turns.at(-1)?.role !== role) turns.push({ role, content: [] });
    turns[turns.length - 1].content.push(...contentOf(message, caching));
  }
  for (const { content } of turns) content.sort((a, b) => Number("toolResult" in b) - Number("toolResult" in a));
  return turns;
}

function bodyOf(call: Call): object {
  const { system, tools = [], output, effort, maxTokens, temperature, topP } = call;
  const caching = call.caching && MAY_CACHE.test(call.model);
  const messages = turnsOf(call.messages, caching);
  // A conversation with tools is sent again at every turn.
  if (caching && tools.length > 0) messages.at(-1)?.content.push(CACHE_POINT);
  const specs = tools.map(({ parameters, ...tool }) => ({ toolSpec: { ...tool, inputSchema: { json: parameters } } }));
  const textFormat = output && {
    type: "json_schema",
    structure: { jsonSchema: { name: "answer", schema: JSON.stringify(output) } },
  };
  return {
    system: system ? [{ text: system }] : undefined,
    messages,
    toolConfig: specs.length > 0 ? { tools: specs } : undefined,
    outputConfig: textFormat || effort ? { textFormat, effort } : undefined,
    inferenceConfig: { maxTokens, temperature, topP },
  };
}

function replyOf({ output, stopReason, usage = {} }: Conversed): ServerReply {
  const content = output?.message?.content ?? [];
  const {
    inputTokens = 0,
    outputTokens = 0,
    cacheReadInputTokens: cacheRead = 0,
    cacheWriteInputTokens: cacheWrite = 0,
  } = usage;
  return {
    message: {
      role: "assistant",
      text: content.map(({ text = "" }) => text).join(""),
      toolCalls: content.flatMap(({ toolUse: use }) =>
        use ? { id: use.toolUseId, name: use.name, arguments: JSON.stringify(use.input) } : [],
      ),
      // Some models write a blank text before a call, which the API refuses to be sent.
      original: content.filter(({ text }) => text?.trim() !== "") as Json,
    },
    usage: { input: inputTokens + cacheRead + cacheWrite, output: outputTokens, cacheRead, cacheWrite },
    cutOff: stopReason === "max_tokens" || stopReason === "model_context_window_exceeded",
    unusable: UNUSABLE[stopReason],
  };
}

/** Amazon Bedrock's Converse. */
export function bedrockTransport(endpoint: Endpoint): Transport {
  const post = <Result>(model: string, action: string, body: object, signal: AbortSignal) =>
    postToAws<Result>(endpoint, {
      service: "bedrock",
      path: `/model/${encodeURIComponent(model)}/${action}`,
      body,
      signal,
    });

  return {
    send: async (call) => replyOf(await post(call.model, "converse", bodyOf(call), call.signal)),

    listModels: () =>
      Promise.reject(new ModelError("refused", "Bedrock lists no models at this address. Type their names.")),

    /** In the form of Amazon's Titan text models, which take one text a call. */
    async embed(model, inputs, signal) {
      const vectors: number[][] = [];
      let tokens = 0;
      for (const input of inputs) {
        if (input.type !== "text") throw new ModelError("refused", "Only text is embedded on Bedrock.");
        const answer = await post<{ embedding: number[]; inputTextTokenCount: number }>(
          model,
          "invoke",
          { inputText: input.text },
          signal,
        );
        vectors.push(answer.embedding);
        tokens += answer.inputTextTokenCount;
      }
      return { vectors, tokens };
    },
  };
}
