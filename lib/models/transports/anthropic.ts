import Anthropic from "@anthropic-ai/sdk";
import type { Endpoint } from "@/lib/models/endpoint";
import type { Content, Message } from "@/lib/models/model";
import type { Json, JsonObject } from "@/lib/values/json";
import { base64Of, clientOptions, type Transport } from "./transport";

const CACHED = { type: "ephemeral" } as const;
const MOST_UNIONS = 16;

const blockOf = (part: Content): Anthropic.TextBlockParam | Anthropic.ImageBlockParam =>
  part.type === "text"
    ? { type: "text", text: part.text, cache_control: part.cache ? CACHED : undefined }
    : { type: "image", source: { type: "base64", media_type: part.mediaType, data: base64Of(part) } };

/** The API joins consecutive turns of one role, so each tool result can be a turn of its own. */
function turnOf(message: Message): Anthropic.MessageParam {
  if (message.role === "user") return { role: "user", content: message.content.map(blockOf) };
  if (message.role === "tool") {
    const { callId: tool_use_id, failed: is_error, content } = message;
    return { role: "user", content: [{ type: "tool_result", tool_use_id, is_error, content: content.map(blockOf) }] };
  }
  const written: Anthropic.ContentBlockParam[] = [
    ...(message.text ? [{ type: "text" as const, text: message.text }] : []),
    ...message.toolCalls.map(({ id, name, arguments: input }) => ({
      type: "tool_use" as const,
      id,
      name,
      input: message.original ? undefined : JSON.parse(input),
    })),
  ];
  return { role: "assistant", content: (message.original as unknown as typeof written | undefined) ?? written };
}

/** Past its limit on nullable fields the API refuses a schema. The prompt then has to do alone. */
function formatOf(schema: JsonObject | undefined): Anthropic.JSONOutputFormat | undefined {
  const unions = JSON.stringify(schema)?.match(/"anyOf":|"type":\[/g)?.length ?? 0;
  return schema && unions <= MOST_UNIONS ? { type: "json_schema", schema } : undefined;
}

export function anthropicTransport(endpoint: Endpoint): Transport {
  const client = new Anthropic({ ...clientOptions(endpoint), authToken: null });
  return {
    listModels: async (signal) => (await client.models.list({ limit: 100 }, { signal })).data.map(({ id }) => id),

    async send({ model, system, messages, tools, output, maxTokens, temperature, topP, effort, signal }) {
      const format = formatOf(output);
      // The SDK no longer declares these, since its newest models refuse them. Older ones still take them.
      const sampling = { temperature, top_p: topP };
      const { content, usage, stop_reason } = await client.messages.create(
        {
          model,
          system,
          messages: messages.map(turnOf),
          tools: tools?.map(({ parameters, ...tool }) => ({
            ...tool,
            input_schema: { ...parameters, type: "object" as const },
          })),
          // A conversation with tools is sent again at every turn.
          cache_control: tools?.length ? CACHED : undefined,
          output_config: format || effort ? { format, effort } : undefined,
          max_tokens: maxTokens,
          ...sampling,
        },
        { signal },
      );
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
      };
    },
  };
}
