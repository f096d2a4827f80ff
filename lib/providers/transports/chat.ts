import { APIError } from "openai";
import type {
  ChatCompletion,
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import type { Endpoint } from "@/lib/providers/endpoint";
import type { Content, Message } from "@/lib/providers/model";
import { textIn } from "@/lib/providers/model";
import { isJsonObject, type Json } from "@/lib/values/json";
import { breakpointAfter, cacheSettings, cachesAtBreakpoints } from "./openai-cache";
import { openAiClient } from "./openai-client";
import { responsesTransport } from "./responses";
import { dataUrlOf, type ServerReply, type Transport, type Unusable } from "./transport";

function userTurn(content: Content[], withBreakpoints = false): ChatCompletionMessageParam {
  const isPlain = content.every((part) => part.type === "text" && !(withBreakpoints && part.cache));
  if (isPlain) return { role: "user", content: textIn(content) };
  const parts = content.map(
    (part): ChatCompletionContentPart =>
      part.type === "text"
        ? { type: "text", text: part.text, ...(withBreakpoints && breakpointAfter(part)) }
        : { type: "image_url", image_url: { url: dataUrlOf(part) } },
  );
  return { role: "user", content: parts };
}

/** A tool message holds text only, so the tools' images follow the last of them as a user message. */
function turnsOf(messages: Message[], withBreakpoints: boolean): ChatCompletionMessageParam[] {
  const images: Content[] = [];
  return messages.flatMap((message, index): ChatCompletionMessageParam[] => {
    if (message.role === "user") return [userTurn(message.content, withBreakpoints)];
    if (message.role === "assistant") {
      if (isJsonObject(message.original)) return [message.original as unknown as ChatCompletionMessageParam];
      const calls = message.toolCalls.map(({ id, ...call }) => ({ id, type: "function" as const, function: call }));
      return [{ role: "assistant", content: message.text, tool_calls: calls.length > 0 ? calls : undefined }];
    }
    images.push(...message.content.filter(({ type }) => type === "image"));
    const isLast = messages[index + 1]?.role !== "tool";
    return [
      { role: "tool", tool_call_id: message.callId, content: textIn(message.content) || "The image follows." },
      ...(isLast && images.length > 0 ? [userTurn(images.splice(0))] : []),
    ];
  });
}

type Failure = { error?: { code?: unknown } };

function unusableOf({ message, finish_reason }: ChatCompletion.Choice): Unusable | undefined {
  if (message.refusal) return { declined: message.refusal };
  // Gemini adds its own reason to these.
  if (/malformed_function_call/i.test(finish_reason)) return "malformed";
  return /^content_filter/.test(finish_reason) ? { declined: "content filter" } : undefined;
}

function replyOf(completion: ChatCompletion & Failure): ServerReply {
  const choice: (ChatCompletion.Choice & Failure) | undefined = completion.choices?.[0];
  // Routers report an upstream failure with HTTP 200.
  const error = completion.error ?? choice?.error;
  if (error || !choice) {
    const status = typeof error?.code === "number" ? error.code : 502;
    throw new APIError(status, error, "The answer is not a chat completion.", undefined);
  }
  const { message, finish_reason } = choice;
  const cache: { cached_tokens?: number; cache_write_tokens?: number } = completion.usage?.prompt_tokens_details ?? {};
  const { prompt_tokens: input = 0, completion_tokens = 0, total_tokens = 0 } = completion.usage ?? {};
  return {
    message: {
      role: "assistant",
      text: message.content ?? "",
      toolCalls: (message.tool_calls ?? []).flatMap((call) =>
        "function" in call ? { id: call.id, name: call.function.name, arguments: call.function.arguments } : [],
      ),
      original: message as unknown as Json,
    },
    usage: {
      input,
      // Some servers count reasoning in the total alone.
      output: Math.max(completion_tokens, total_tokens - input),
      cacheRead: cache.cached_tokens ?? 0,
      cacheWrite: cache.cache_write_tokens ?? 0,
    },
    cutOff: finish_reason === "length",
    unusable: unusableOf(choice),
  };
}

export function chatTransport(endpoint: Endpoint): Transport {
  const { client, ...shared } = openAiClient(endpoint);
  const { hostname } = new URL(endpoint.url);
  // Many compatible servers read only the older name, and OpenAI's reasoning models refuse it.
  let limitName: "max_tokens" | "max_completion_tokens" = "max_tokens";
  // Current GPT models take tools only over Responses, which the gateways that offer them also speak.
  const needResponses = new Set<string>();
  const responses = responsesTransport(endpoint);

  const send: Transport["send"] = async (call) => {
    const { model, system, tools, output, signal } = call;
    if (needResponses.has(model)) return responses.send(call);
    const withBreakpoints = call.caching && (cachesAtBreakpoints(model) ?? false);
    const sentLimit = limitName;
    const body = {
      model,
      messages: [
        ...(system ? [{ role: "system" as const, content: system }] : []),
        ...turnsOf(call.messages, withBreakpoints),
      ],
      ...(withBreakpoints && cacheSettings(call)),
      tools: tools?.length ? tools.map((tool) => ({ type: "function" as const, function: tool })) : undefined,
      response_format: output && {
        type: "json_schema" as const,
        json_schema: { name: "answer", strict: true, schema: output },
      },
      [sentLimit]: call.maxTokens,
      temperature: call.temperature,
      top_p: call.topP,
      reasoning_effort: call.effort,
      ...(hostname === "openrouter.ai" && { provider: { require_parameters: true } }),
    };
    try {
      return replyOf(await client.chat.completions.create(body, { signal }));
    } catch (error) {
      const advice = error instanceof APIError ? error.message : "";
      if (advice.includes("v1/responses")) needResponses.add(model);
      else if (advice.includes("max_completion_tokens") && sentLimit === "max_tokens")
        limitName = "max_completion_tokens";
      else throw error;
      return send(call);
    }
  };
  return { ...shared, send };
}
