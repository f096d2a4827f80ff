/** What the server answers. `arguments` given as a string go out as they are, broken or not. */
export type Scripted = {
  text?: string;
  /** Sent as the text, in JSON. */
  json?: unknown;
  toolCalls?: { name: string; arguments?: unknown }[];
  cutOff?: boolean;
  /** An answer that is billed and of no use, as the protocol words it. Responses has no `malformed`. */
  stop?: "declined" | "malformed";
  /** Four characters a token, with a cache that keeps what it is asked to, unless given. */
  usage?: { input?: number; output?: number; cached?: number };
  /** Milliseconds before the answer. */
  delay?: number;
  /** A failure, as the protocol's provider words it. */
  fail?: Trouble;
  /** An HTTP failure of your own instead of an answer. */
  status?: number;
  error?: { message: string; code?: string | number; [more: string]: unknown };
  /** The whole body of that failure. */
  body?: object;
  headers?: Record<string, string>;
};

// biome-ignore lint/suspicious/noExplicitAny: JSON in any of four protocols, which the rules look into freely.
export type Wire = any;

export type Picture = { width: number; height: number; bytes: number };

export type Trouble = "no-quota" | "rate-limit" | "unknown-model" | "overflow";

export type Received = {
  path: string;
  headers: Record<string, unknown>;
  body: Wire;
  model: string;
  /** All the text of the conversation, the system prompt first. */
  text: string;
  /** The text of its last message. */
  last: string;
  images: number;
  hasTools: boolean;
  /** The JSON Schema asked for. */
  output?: { properties: Record<string, unknown> };
  tokens: number;
};

export type Turn = {
  /** The request's number. */
  index: number;
  text: string;
  calls: { id: string; name: string; given: unknown; arguments: string }[];
  end: "done" | "tools" | "cut-off" | "declined" | "malformed";
  /** `input` includes what was read from the cache and written to it. */
  usage: { input: number; output: number; read: number; written: number };
};

export type Failure = { status: number; message: string; type?: string };

/** One provider's wire format, and the rules that its documentation states. */
export type Protocol = {
  /** Yields what the provider would refuse the request for. */
  breaches(request: Received, images: Picture[]): Iterable<string>;
  /** Whether the provider caches the whole prompt, beside the parts that are marked. */
  cachesAll(request: Received): boolean;
  answer(request: Received, turn: Turn): object;
  failure(failure: Failure): { body: object; headers?: Record<string, string> };
  troubles: Record<Trouble, Failure>;
};

/** Every object in a value, itself included. */
export const objectsIn = (value: Wire): Wire[] =>
  value instanceof Object ? [...(Array.isArray(value) ? [] : [value]), ...Object.values(value).flatMap(objectsIn)] : [];

/** A schema, and every schema within it. */
export const schemasIn = (schema: Wire): Wire[] =>
  schema
    ? [schema, ...[...Object.values(schema.properties ?? {}), schema.items, ...(schema.anyOf ?? [])].flatMap(schemasIn)]
    : [];
