import { hashBytes } from "@/lib/hash";
import type { Endpoint } from "./endpoint";
import type { Message, ModelRequest, Origin } from "./model";
import type { Counted } from "./tokens";

/** Claude refuses thinking that is sent back after anything before it has changed. */
const BINDS_REASONING: Endpoint["transport"][] = ["anthropic", "bedrock"];

function essenceOf(message: Message): unknown {
  if (message.role === "assistant") return [message.text, message.toolCalls];
  return message.content.map((part) => (part.type === "text" ? part.text : hashBytes(part.bytes)));
}

/** The turn will be written anew from its text and its tool calls. */
const withoutOriginal = (message: Message): Message =>
  message.role === "assistant" ? { ...message, original: undefined } : message;

/** Only leading turns may lose their reasoning: a gap among the rest is refused too. */
export const withoutReasoning = (messages: Message[], count = messages.length): Message[] =>
  messages.map((message, index) => (index < count ? withoutOriginal(message) : message));

type Replay = {
  /** As they can be sent. */
  messages: Message[];
  /** How many messages, from the first, reach to the last turn that answered another conversation than this one. */
  staleTurns: number;
  counted?: Counted;
  /** For the turn that will answer. */
  origin: Omit<Origin, "tokens">;
};

/** Compares a conversation with the requests that its turns answered. Compaction and a new system prompt change it. */
export function replayOf(request: ModelRequest, transport: Endpoint["transport"], model: string): Replay {
  const setup = hashBytes(JSON.stringify([transport, model, request.system, request.tools]));
  let history = "";
  let staleTurns = 0;
  let counted: Counted | undefined;
  const messages = request.messages.map((message, index) => {
    const before = history;
    history = hashBytes(JSON.stringify([before, message.role, essenceOf(message)]));
    if (message.role !== "assistant") return message;
    const { origin } = message;
    if (origin?.history !== before || origin.setup !== setup) staleTurns = index + 1;
    if (origin?.history === before && origin.tokens > 0) {
      counted = { messages: index + 1, tokens: origin.tokens, withSetup: origin.setup === setup };
    }
    return origin && origin.transport !== transport ? withoutOriginal(message) : message;
  });
  return {
    messages: BINDS_REASONING.includes(transport) ? withoutReasoning(messages, staleTurns) : messages,
    staleTurns,
    counted,
    origin: { transport, setup, history },
  };
}
