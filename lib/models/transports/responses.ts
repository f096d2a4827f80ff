import { APIError } from "openai";
import type { ResponseInputItem } from "openai/resources/responses/responses";
import type { Endpoint } from "@/lib/models/endpoint";
import type { Content, Message } from "@/lib/models/model";
import type { Json } from "@/lib/values/json";
import { openAiClient } from "./openai-client";
import { dataUrlOf, type Transport } from "./transport";

const partOf = (part: Content) =>
  part.type === "text"
    ? { type: "input_text" as const, text: part.text }
    : { type: "input_image" as const, image_url: dataUrlOf(part), detail: "auto" as const };

function itemsOf(message: Message): ResponseInputItem[] {
  if (message.role === "user") return [{ role: "user", content: message.content.map(partOf) }];
  if (message.role === "tool") {
    return [{ type: "function_call_output", call_id: message.callId, output: message.content.map(partOf) }];
  }
  if (message.original) return message.original as unknown as ResponseInputItem[];
  return [
    ...(message.text ? [{ role: "assistant" as const, content: message.text }] : []),
    ...message.toolCalls.map(({ id, ...call }) => ({ type: "function_call" as const, call_id: id, ...call })),
  ];
}

export function responsesTransport(endpoint: Endpoint): Transport {
  const { client, ...shared } = openAiClient(endpoint);
  const withoutReasoning = new Set<string>();
  const transport: Transport = {
    ...shared,
    async send(call) {
      const { model, system, messages, tools, output, maxTokens, temperature, topP, effort, signal } = call;
      const keepsReasoning = Boolean(tools?.length) && !withoutReasoning.has(model);
      const response = await client.responses
        .create(
          {
            model,
            instructions: system,
            input: messages.flatMap(itemsOf),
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
      if (response.error) throw new APIError(502, response.error, undefined, undefined);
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
      };
    },
  };
  return transport;
}
