import { Agent, fetch } from "undici";
import type { Endpoint } from "@/lib/providers/endpoint";
import type { Content, Image, ModelRequest, Reply, ToolCall } from "@/lib/providers/model";
import { objectIn } from "@/lib/providers/object-in";
import type { JsonObject } from "@/lib/values/json";

export type Call = ModelRequest & {
  model: string;
  maxTokens: number;
  /** Whether the provider is told what to cache. */
  caching: boolean;
  signal: AbortSignal;
};

/** A reply that was paid for and must not be used. `declined` holds the reason that was given, if any. */
export type Unusable = { declined: string } | "malformed";

export type ServerReply = Reply & { unusable?: Unusable };

/** One wire protocol. It tries once, and throws whatever its SDK throws. */
export interface Transport {
  send(call: Call): Promise<ServerReply>;
  listModels(signal: AbortSignal): Promise<string[]>;
  embed?(model: string, inputs: Content[], signal: AbortSignal): Promise<{ vectors: number[][]; tokens: number }>;
}

/** Node's own fetch gives up after five silent minutes, which a long answer can take. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** A key follows no redirect. */
export const patientFetch = ((input: string, init: object) =>
  fetch(input, { ...init, dispatcher, redirect: "error" })) as unknown as typeof globalThis.fetch;

/** Retries and time-outs are DocTune's, so that each attempt is reserved for. */
export const clientOptions = ({ url, key }: Endpoint) => ({
  baseURL: url,
  // The SDKs insist on a key, and would take one from the environment.
  apiKey: key || "none",
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: "off" as const,
  fetch: patientFetch,
});

/** For protocols that carry a call's arguments as an object. Broken ones were answered as such already. */
export const inputOf = (call: ToolCall): JsonObject => objectIn(call.arguments) ?? {};

export const base64Of = (image: Image): string => Buffer.from(image.bytes).toString("base64");

export const dataUrlOf = (image: Image): string => `data:${image.mediaType};base64,${base64Of(image)}`;
