import Anthropic from "@anthropic-ai/sdk";
import type { Endpoint } from "@/lib/providers/endpoint";
import type { Content, Message } from "@/lib/providers/model";
import type { Json } from "@/lib/values/json";
import { base64Of, clientOptions, inputOf, type Transport, type Unusable } from "./transport";

type CacheControl = Anthropic.CacheControlEphemeral | undefined;

/** The API joins consecutive turns of one role, so each tool result can be a turn of its own. */
function turnOf(message: Message, cached: CacheControl): Anthropic.MessageParam {
  const blockOf = (part: Content): Anthropic.TextBlockParam | Anthropic.ImageBlockParam =>
    part.type === "text"
      ? { type: "text", text: part.text, cache_control: part.cache ? cached : undefined }
      : { type: "image", source: { type: "base64", media_type: part.mediaType, data: base64Of(part) } };

  if (message.role === "user") return { role: "user", content: message.content.map(blockOf) };
  if (message.role === "tool") {
    const { callId: tool_use_id, failed: is_error, content } = message;
    return { role: "user", content: [{ type: "tool_result", tool_use_id, is_error, content: content.map(blockOf) }] };
  }
  if (message.original)
    return { role: "assistant", content: message.original as unknown as Anthropic.ContentBlockParam[] };
  const text = message.text.trim() ? [{ type: "text" as const, text: message.text }] : [];
  const calls = message.toolCalls.map((call) => ({
    type: "tool_use" as const,
    id: call.id,
    name: call.name,
    input: inputOf(call),
  }));
  return { role: "assistant", content: [...text, ...calls] };
}

function unusableOf({ stop_reason, stop_details }: Anthropic.Message): Unusable | undefined {
  if (stop_reason === "schema_enforcement_failed") return "malformed";
  if (stop_reason !== "refusal") return undefined;
  return {
    declined: stop_details?.type === "refusal" ? (stop_details.explanation ?? stop_details.category ?? "") : "",
  };
}

export function anthropicTransport(endpoint: Endpoint): Transport {
  const client = new Anthropic({ ...clientOptions(endpoint), authToken: null });
  return {
    listModels: async (signal) => (await client.models.list({ limit: 100 }, { signal })).data.map(({ id }) => id),

    async send({ model, system, messages, tools, output, maxTokens, temperature, topP, effort, caching, signal }) {
      const format = output && { type: "json_schema" as const, schema: output };
      const cached: CacheControl = caching ? { type: "ephemeral" } : undefined;
      // The SDK no longer declares these, since its newest models refuse them. Older ones still take them.
      const sampling = { temperature, top_p: topP };
      const response = await client.messages.create(
        {
          model,
          system,
          messages: messages.map((message) => turnOf(message, cached)),
          tools: tools?.map(({ parameters, ...tool }) => ({
            ...tool,
            input_schema: { ...parameters, type: "object" as const },
          })),
          // A conversation with tools is sent again at every turn.
          cache_control: tools?.length ? cached : undefined,
          output_config: format || effort ? { format, effort } : undefined,
          max_tokens: maxTokens,
          ...sampling,
        },
        { signal },
      );
      const { content, usage, stop_reason } = response;
      const cacheRead = usage.cache_read_input_tokens ?? 0;
      const cacheWrite = usage.cache_creation_input_tokens ?? 0;
      return {
        message: {
          role: "assistant",
          text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
          toolCalls: content.flatMap((block) =>
            block.type === "tool_use" ? { id: block.id, name: block.name, arguments: JSON.stringify(block.input) } : [],
          ),
          original: content as unknown as Json,
        },
        usage: {
          input: usage.input_tokens + cacheRead + cacheWrite,
          output: usage.output_tokens,
          cacheRead,
          cacheWrite,
        },
        cutOff: stop_reason === "max_tokens" || stop_reason === "model_context_window_exceeded",
        unusable: unusableOf(response),
      };
    },
  };
}
