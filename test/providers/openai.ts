// Chat Completions and Responses. A model's name decides what it takes, as it does at OpenAI.
import { objectsIn, type Protocol, type Received, schemasIn, type Wire } from "./protocol";

const reasons = (model: string) => model.startsWith("gpt-5");
const MOST_ENUM_VALUES = 1000;

function* sharedBreaches({ model, body, output }: Received) {
  for (const name of ["temperature", "top_p"]) {
    if (reasons(model) && name in body) yield `Unsupported parameter: '${name}' is not supported with this model.`;
  }
  if (/^(old|gpt-4)/.test(model) && /prompt_cache_(options|breakpoint)/.test(JSON.stringify(body))) {
    yield "prompt_cache_breakpoint is not supported on this model";
  }
  const schemas = schemasIn(output);
  for (const { properties = {}, required = [], additionalProperties } of schemas.filter(
    ({ type }) => type === "object",
  )) {
    if (additionalProperties !== false || Object.keys(properties).some((name) => !required.includes(name))) {
      yield "Invalid schema for response_format 'answer': every property must be required, and no other allowed.";
    }
  }
  if (schemas.flatMap((schema: Wire) => schema.enum ?? []).length > MOST_ENUM_VALUES) {
    yield `Invalid schema for response_format 'answer': Expected at most ${MOST_ENUM_VALUES} enum values in total.`;
  }
}

const shared = {
  cachesAll: ({ body }) => body.prompt_cache_options?.mode !== "explicit",
  failure: ({ message, type = "invalid_request_error" }) => ({ body: { error: { message, type, code: null } } }),
  troubles: {
    "no-quota": { status: 429, type: "insufficient_quota", message: "You exceeded your current quota." },
    "rate-limit": { status: 429, type: "tokens", message: "Rate limit reached." },
    "unknown-model": { status: 404, message: "The model does not exist or you do not have access to it." },
    overflow: { status: 400, message: "Your input exceeds the context window of this model." },
  },
} satisfies Partial<Protocol>;

const CHAT_ENDS = {
  done: "stop",
  tools: "tool_calls",
  "cut-off": "length",
  declined: "stop",
  malformed: "function_call_filter: MALFORMED_FUNCTION_CALL",
};

export const chat: Protocol = {
  ...shared,
  *breaches(request) {
    const { model, body, hasTools } = request;
    if (reasons(model) && hasTools) {
      yield `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. Please use /v1/responses instead.`;
    }
    if (reasons(model) && body.max_tokens)
      yield "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    yield* sharedBreaches(request);
    let awaited: string[] = [];
    for (const message of [...body.messages, {}]) {
      if (message.role === "tool") {
        if (!awaited.includes(message.tool_call_id)) yield "A 'tool' message must answer a preceding tool call.";
        if (typeof message.content !== "string") yield "A 'tool' message holds only text.";
        awaited = awaited.filter((id) => id !== message.tool_call_id);
        continue;
      }
      if (awaited.length > 0) yield "A message with 'tool_calls' must be followed by a tool message for each.";
      awaited = (message.tool_calls ?? []).map(({ id }: Wire) => id);
      if (awaited[0]?.startsWith("call_") && !message.reasoning_details)
        yield "Function call is missing a thought_signature.";
    }
  },
  answer(_, { index, text, calls, end, usage }) {
    const toolCalls = calls.map((call) => ({
      id: call.id,
      type: "function",
      function: { name: call.name, arguments: call.arguments },
    }));
    const message = {
      role: "assistant",
      content: text || null,
      refusal: end === "declined" ? "I cannot help with that." : null,
      reasoning_details: [{ signature: `signed-${index}` }],
      tool_calls: calls.length > 0 ? toolCalls : undefined,
    };
    return {
      choices: [{ message, finish_reason: CHAT_ENDS[end] }],
      usage: {
        prompt_tokens: usage.input,
        completion_tokens: usage.output,
        prompt_tokens_details: { cached_tokens: usage.read, cache_write_tokens: usage.written },
      },
    };
  },
};

export const responses: Protocol = {
  ...shared,
  *breaches(request) {
    const { body } = request;
    yield* sharedBreaches(request);
    if (body.max_output_tokens < 16) yield "Invalid 'max_output_tokens': integer below minimum value.";
    const idsOf = (type: Wire) =>
      body.input
        .filter((item: Wire) => item.type === type)
        .map((item: Wire) => item.call_id)
        .sort()
        .join();
    if (idsOf("function_call") !== idsOf("function_call_output")) yield "No tool output found for a function call.";
    for (const item of objectsIn(body.input).filter(({ type }) => type === "reasoning")) {
      if (!body.store && !item.encrypted_content) yield `Item with id '${item.id}' not found. Items are not persisted.`;
    }
  },
  answer({ body }, { index, text, calls, end, usage }) {
    const part =
      end === "declined" ? { type: "refusal", refusal: "I cannot help with that." } : { type: "output_text", text };
    const reasoning = {
      type: "reasoning",
      id: `rs_${index}`,
      summary: [],
      encrypted_content: body.include && `signed-${index}`,
    };
    return {
      object: "response",
      output: [
        reasoning,
        { type: "message", role: "assistant", content: [part] },
        ...calls.map((call) => ({
          type: "function_call",
          call_id: call.id,
          name: call.name,
          arguments: call.arguments,
        })),
      ],
      incomplete_details: end === "cut-off" ? { reason: "max_output_tokens" } : null,
      usage: {
        input_tokens: usage.input,
        output_tokens: usage.output,
        input_tokens_details: { cached_tokens: usage.read, cache_write_tokens: usage.written },
      },
    };
  },
};
