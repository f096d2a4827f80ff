import { APIError } from "openai";
import type { Response, ResponseInputItem } from "openai/resources/responses/responses";
import type { Endpoint } from "@/lib/providers/endpoint";
import type { Content, Message } from "@/lib/providers/model";
import type { Json } from "@/lib/values/json";
import { breakpointAfter, cacheSettings, cachesAtBreakpoints } from "./openai-cache";
import { openAiClient } from "./openai-client";
import { dataUrlOf, type Transport, type Unusable } from "./transport";

function itemsOf(message: Message, withBreakpoints: boolean): ResponseInputItem[] {
  const partOf = (part: Content) =>
    part.type === "text"
      ? { type: "input_text" as const, text: part.text, ...(withBreakpoints && breakpointAfter(part)) }
      : { type: "input_image" as const, image_url: dataUrlOf(part), detail: "auto" as const };

  if (message.role === "user") return [{ role: "user", content: message.content.map(partOf) }];
  if (message.role === "tool") {
    return [{ type: "function_call_output", call_id: message.callId, output: message.content.map(partOf) }];
  }
  if (Array.isArray(message.original)) return message.original as unknown as ResponseInputItem[];
  return [
    ...(message.text ? [{ role: "assistant" as const, content: message.text }] : []),
    ...message.toolCalls.map(({ id, ...call }) => ({ type: "function_call" as const, call_id: id, ...call })),
  ];
}

function unusableOf({ output, incomplete_details }: Response): Unusable | undefined {
  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const refusal = parts.find((part) => part.type === "refusal");
  if (refusal) return { declined: refusal.refusal };
  return incomplete_details?.reason === "content_filter" ? { declined: "content filter" } : undefined;
}

/** For a failure that comes with HTTP 200. Its other codes are all faults of the request. */
const STATUSES: Record<string, number> = { server_error: 502, rate_limit_exceeded: 429 };

export function responsesTransport(endpoint: Endpoint): Transport {
  const { client, ...shared } = openAiClient(endpoint);
  const withoutReasoning = new Set<string>();
  const transport: Transport = {
    ...shared,
    async send(call) {
      const { model, system, messages, tools, output, maxTokens, temperature, topP, effort, signal } = call;
      const keepsReasoning = Boolean(tools?.length) && !withoutReasoning.has(model);
      // An Azure deployment's name need not tell its model.
      const withBreakpoints = call.caching && (cachesAtBreakpoints(model) ?? true);
      const response = await client.responses
        .create(
          {
            model,
            instructions: system,
            input: messages.flatMap((message) => itemsOf(message, withBreakpoints)),
            ...(withBreakpoints && cacheSettings(call)),
            tools: tools?.map((tool) => ({ type: "function", strict: false, ...tool })),
            text: output && { format: { type: "json_schema", name: "answer", strict: true, schema: output } },
            max_output_tokens: maxTokens,
            temperature,
            top_p: topP,
            reasoning: effort && { effort },
            // Documents are not left with the provider, so reasoning has to travel with the conversation.
            store: false,
            include: keepsReasoning ? ["reasoning.encrypted_content"] : undefined,
          },
          { signal },
        )
        .catch((error) =>
          keepsReasoning && /encrypted content is not supported/i.test(error.message)
            ? undefined
            : Promise.reject(error),
        );
      if (!response) {
        withoutReasoning.add(model);
        return transport.send(call);
      }
      if (response.error)
        throw new APIError(STATUSES[response.error.code] ?? 400, response.error, undefined, undefined);
      const { usage } = response;
      const cache: { cached_tokens?: number; cache_write_tokens?: number } = usage?.input_tokens_details ?? {};
      return {
        message: {
          role: "assistant",
          text: response.output_text,
          toolCalls: response.output.flatMap((item) =>
            item.type === "function_call" ? { id: item.call_id, name: item.name, arguments: item.arguments } : [],
          ),
          original: response.output as unknown as Json,
        },
        usage: {
          input: usage?.input_tokens ?? 0,
          output: usage?.output_tokens ?? 0,
          cacheRead: cache.cached_tokens ?? 0,
          cacheWrite: cache.cache_write_tokens ?? 0,
        },
        cutOff: response.incomplete_details?.reason === "max_output_tokens",
        unusable: unusableOf(response),
      };
    },
  };
  return transport;
}
