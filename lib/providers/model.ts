import type { HostedPage } from "@/lib/documents/hosted-reading";
import type { Json, JsonObject } from "@/lib/values/json";

/** `cache` asks the provider to keep the prompt up to and including this text. */
export type Text = { type: "text"; text: string; cache?: boolean };
export type Image = { type: "image"; bytes: Uint8Array; mediaType: "image/jpeg"; width: number; height: number };
export type Content = Text | Image;

/** `arguments` is JSON as the model wrote it, so it may be broken. */
export type ToolCall = { id: string; name: string; arguments: string };

export type AssistantMessage = {
  role: "assistant";
  text: string;
  toolCalls: ToolCall[];
  /** The turn as the server gave it. It goes back unchanged, because it may hold signed reasoning. */
  original?: Json;
  origin?: Origin;
};

/** The request that a turn answered, so that a later one can tell what has changed since. */
export type Origin = {
  transport: string;
  /** A hash of the model, the system prompt and the tools. */
  setup: string;
  /** A hash of the messages before the turn. */
  history: string;
  /** The server's count of that request and the turn together. 0 when it gave none. */
  tokens: number;
};

export type ToolMessage = { role: "tool"; callId: string; content: Content[]; failed: boolean };
export type Message = { role: "user"; content: Content[] } | AssistantMessage | ToolMessage;

export type ToolDescription = { name: string; description: string; parameters: JsonObject };

export type Sampling = {
  /** Of the answer, reasoning included. */
  maxTokens?: number;
  /** Sent only when set, since many models refuse them. */
  temperature?: number;
  topP?: number;
  effort?: "low" | "medium" | "high";
};

export type ModelRequest = Sampling & {
  system?: string;
  messages: Message[];
  tools?: ToolDescription[];
  /** The JSON Schema of the answer. Some servers ignore it, so the answer must still be checked. */
  output?: JsonObject;
  /** The hash of the one document that is asked about. Only such answers are cached, and they go when it does. */
  document?: string;
  signal?: AbortSignal;
};

/** `input` counts every token of the prompt, those read from or written to the provider's cache included. */
export type Usage = { input: number; output: number; cacheRead: number; cacheWrite: number };

const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export const usageOf = (counts: Partial<Usage>): Usage => ({ ...NO_USAGE, ...counts });

export type Reply = { message: AssistantMessage; usage: Usage; cutOff: boolean };

/** What a call can do without, where a model does not take it. */
export type Extra = "temperature" | "topP" | "effort" | "caching" | "schema" | "reasoning" | "outputLimit";

export type Answer = Reply & {
  /** What was left out of the request, or lowered, because the model does not take it. */
  without?: Extra[];
  /** In US dollars, in full even when `cached`. Null when the price is unknown. */
  cost: number | null;
  /** What the server took, without waiting in line. */
  milliseconds: number;
  /** It came from DocTune's own cache, and nothing was spent. */
  cached: boolean;
};

/** US dollars a million tokens. */
export type Price = { input: number; output: number };

export const costAt = (price: Price, { input, output }: Pick<Usage, "input" | "output">): number =>
  (input * price.input + output * price.output) / 1e6;

export type ModelFacts = {
  name: string;
  /** Null when unknown. */
  contextTokens: number | null;
  /** Null when unknown. */
  price: Price | null;
};

/** What a model is taken to hold when nothing says. */
const ASSUMED_CONTEXT_TOKENS = 128_000;

/** A conversation is paid for again at every turn, and the longest ones at a higher price. */
const MOST_WORKING_TOKENS = 200_000;

/** How much of a model's context a conversation may count on. */
export const workingContext = ({ contextTokens }: ModelFacts): number =>
  Math.min(contextTokens ?? ASSUMED_CONTEXT_TOKENS, MOST_WORKING_TOKENS);

/** Retries, limits, the budget and the cache are all behind `ask`. What it throws is a `ModelError`. */
export type Model = ModelFacts & { ask(request: ModelRequest): Promise<Answer> };

/** A vector for each input, and what the call took. */
type Embeddings = Pick<Answer, "cost" | "milliseconds"> & { vectors: number[][] };

export type Embedder = {
  name: string;
  embed(texts: string[], signal?: AbortSignal): Promise<Embeddings>;
  /** Into the same space as texts. Present when the model takes images. */
  embedImages?(images: Image[], signal?: AbortSignal): Promise<Embeddings>;
};

/** A service that reads a page from its picture, for a price in US dollars. */
export type Reader = { pricePerPage: number; read(image: Image): Promise<HostedPage> };

/** What an outside pipeline gave for one input. */
export type OutsideAnswer = { output: JsonObject; confidence: Record<string, number> } & Pick<
  Answer,
  "cost" | "milliseconds"
>;

/** The models that are set up. It holds no key that can be read from it. */
export interface Models {
  /** The most capable first. Empty when none is set up. */
  list: ModelFacts[];
  /** Without a name, the first of `list`. Throws, saying how to add one, when there is no such model. */
  get(name?: string): Model;
  /** Present when an endpoint names an embedding model. */
  embedder?: Embedder;
  /** Present when Textract is set up. */
  reader?: Reader;
  /** Throws when no admin has set up an outside pipeline of this name. */
  pipeline(name: string): (input: JsonObject) => Promise<OutsideAnswer>;
}

export const textContent = (text: string): Text => ({ type: "text", text });

/** Without its images. */
export const textIn = (content: Content[]): string =>
  content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");

export const userMessage = (content: string | Content[]): Message => ({
  role: "user",
  content: typeof content === "string" ? [textContent(content)] : content,
});

/** All that the model was shown in these messages: what people and tools said, and none of its own answers. */
export const contentShown = (messages: Message[]): Content[] =>
  messages.flatMap((message) => (message.role === "assistant" ? [] : message.content));

/** Null as soon as one of them is unknown. */
export const totalCost = (costs: (number | null)[]): number | null =>
  costs.reduce<number | null>((sum, cost) => (sum === null || cost === null ? null : sum + cost), 0);
