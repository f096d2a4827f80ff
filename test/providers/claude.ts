// Anthropic's Messages and Bedrock's Converse, which share the rules of Claude's models.
import { hashBytes } from "@/lib/hash";
import { objectsIn, type Picture, type Protocol, type Received, schemasIn, type Wire } from "./protocol";

const isThinking = (block: Wire) => block.type === "thinking" || block.reasoningContent;
const signatureIn = (block: Wire) => block.signature ?? block.reasoningContent.reasoningText.signature;

/** A signature over all that stands before a turn, earlier thinking included. Cache marks may move. */
function signatureAfter({ body }: Received, turns: Wire[]) {
  const blocks = turns.flatMap(({ content }: Wire) => content).filter((block: Wire) => !block.cachePoint);
  const prefix = [body.system, body.tools, body.toolConfig, blocks];
  return `signed-0-${hashBytes(JSON.stringify(prefix, (key, value) => (key === "cache_control" ? undefined : value)))}`;
}

const UNSUPPORTED_KEYWORDS = ["minimum", "maximum", "minLength", "maxLength", "maxItems"];
const isUnion = (schema: Wire) => schema.anyOf || Array.isArray(schema.type);

function* sharedBreaches(request: Received, images: Picture[]) {
  const { model, body, output } = request;
  for (const [at, { content }] of body.messages.entries()) {
    if (content.length === 0) yield `messages.${at}: all messages must have non-empty content.`;
    if (content.some(({ text }: Wire) => text?.trim() === ""))
      yield `messages.${at}: text blocks must contain non-whitespace text.`;
    if (
      content.some(
        (block: Wire) =>
          isThinking(block) && signatureIn(block) !== signatureAfter(request, body.messages.slice(0, at)),
      )
    ) {
      yield `messages.${at}.content.0: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`;
    }
  }
  if (body.messages.at(-1).role !== "user") yield "The conversation must end with a user message.";
  if (model.includes("claude") && (body.inferenceConfig ?? body).temperature !== undefined) {
    yield "`temperature` is deprecated for this model.";
  }
  const schemas = schemasIn(output);
  if (schemas.filter(isUnion).length > 16) yield "Schemas contains too many parameters with union types.";
  if (schemas.some((schema: Wire) => UNSUPPORTED_KEYWORDS.some((keyword) => keyword in schema))) {
    yield "output_config.format.schema: bounds are not supported.";
  }
  if (objectsIn(body).filter((each) => each.cache_control || each.cachePoint).length > 4) {
    yield "A maximum of 4 blocks with cache_control may be provided.";
  }
  const mostSide = images.length > 20 ? 2000 : 8000;
  if (images.some(({ width, height }) => Math.max(width, height) > mostSide)) {
    yield `At least one of the image dimensions exceed max allowed size: ${mostSide} pixels.`;
  }
  if (images.some(({ bytes }) => bytes > 3.75 * 2 ** 20)) yield "image exceeds 5 MB maximum.";
}

/** The results of a turn's calls must come first in what follows it, and no others. */
function* unpairedCalls(turns: Wire[], callOf: (block: Wire) => string, resultOf: (block: Wire) => string) {
  let awaited: string[] = [];
  for (const { role, content } of turns) {
    for (const block of content) {
      const [call, result] = [callOf(block), resultOf(block)];
      if (role === "user" && (result ? !awaited.includes(result) : awaited.length > 0)) {
        yield "Each tool call must have its result immediately after it.";
      }
      awaited = call ? [...awaited, call] : awaited.filter((id) => id !== result);
    }
  }
  if (awaited.length > 0) yield "A tool call has no result.";
}

const ENDS = { done: "end_turn", tools: "tool_use", "cut-off": "max_tokens" };

export const anthropic: Protocol = {
  *breaches(request, images) {
    yield* sharedBreaches(request, images);
    yield* unpairedCalls(
      request.body.messages,
      (block: Wire) => block.type === "tool_use" && block.id,
      (block: Wire) => block.tool_use_id,
    );
  },
  cachesAll: ({ body }) => Boolean(body.cache_control),
  answer: (request, { text, calls, end, usage }) => ({
    type: "message",
    role: "assistant",
    content: [
      { type: "thinking", thinking: "", signature: signatureAfter(request, request.body.messages) },
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, given }) => ({ type: "tool_use", id, name, input: given })),
    ],
    stop_reason: { ...ENDS, declined: "refusal", malformed: "schema_enforcement_failed" }[end],
    stop_details: end === "declined" ? { type: "refusal", category: "general_harms", explanation: null } : null,
    usage: {
      input_tokens: usage.input - usage.read - usage.written,
      output_tokens: usage.output,
      cache_read_input_tokens: usage.read,
      cache_creation_input_tokens: usage.written,
    },
  }),
  failure: ({ message, type = "invalid_request_error" }) => ({ body: { type: "error", error: { type, message } } }),
  troubles: {
    "no-quota": { status: 400, message: "Your credit balance is too low to access the Anthropic API." },
    "rate-limit": { status: 429, type: "rate_limit_error", message: "This request would exceed your rate limit." },
    "unknown-model": { status: 404, type: "not_found_error", message: "model: scripted" },
    overflow: { status: 400, message: "prompt is too long: 210000 tokens > 200000 maximum" },
  },
};

export const bedrock: Protocol = {
  *breaches(request, images) {
    const { model, body } = request;
    const blocks = body.messages.flatMap(({ content }: Wire) => content);
    yield* sharedBreaches(request, images);
    yield* unpairedCalls(
      body.messages,
      (block: Wire) => block.toolUse?.toolUseId,
      (block: Wire) => block.toolResult?.toolUseId,
    );
    if (body.messages.some(({ role }: Wire, at: number) => role !== (at % 2 ? "assistant" : "user"))) {
      yield "A conversation must start with a user message, and alternate between user and assistant roles.";
    }
    if (!body.toolConfig && blocks.some((block: Wire) => block.toolUse)) {
      yield "The toolConfig field must be defined when using toolUse and toolResult content blocks.";
    }
    if (body.messages.some(({ content }: Wire) => content.filter((block: Wire) => block.image).length > 20)) {
      yield "A message can include up to 20 images.";
    }
    if (!/claude|nova/.test(model) && blocks.some((block: Wire) => block.cachePoint)) {
      yield "You invoked an unsupported model or your request did not allow prompt caching.";
    }
    if (model.includes("nova") && body.outputConfig) yield "This model doesn't support the outputConfig field.";
    if (model.includes("nova") && body.inferenceConfig.maxTokens > 10_000) {
      yield "The maximum tokens you requested exceeds the model limit of 10000.";
    }
  },
  cachesAll: () => false,
  answer: (request, { text, calls, end, usage }) => ({
    output: {
      message: {
        role: "assistant",
        content: [
          {
            reasoningContent: {
              reasoningText: { text: "", signature: signatureAfter(request, request.body.messages) },
            },
          },
          { text },
          ...calls.map(({ id, name, given }) => ({ toolUse: { toolUseId: id, name, input: given } })),
        ],
      },
    },
    stopReason: { ...ENDS, declined: "content_filtered", malformed: "malformed_model_output" }[end],
    usage: {
      inputTokens: usage.input - usage.read - usage.written,
      outputTokens: usage.output,
      cacheReadInputTokens: usage.read,
      cacheWriteInputTokens: usage.written,
    },
  }),
  failure: ({ message, type = "ValidationException" }) => ({
    body: { message },
    headers: { "x-amzn-errortype": type },
  }),
  troubles: {
    "no-quota": {
      status: 429,
      type: "ThrottlingException",
      message: "Too many tokens per day, please wait before trying again.",
    },
    "rate-limit": {
      status: 429,
      type: "ThrottlingException",
      message: "Too many tokens, please wait before trying again.",
    },
    "unknown-model": { status: 400, message: "The provided model identifier is invalid." },
    overflow: { status: 400, message: "Input is too long for requested model." },
  },
};
