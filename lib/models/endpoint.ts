import { z } from "zod";

const dollarsAMillion = z.number().min(0);

/** What is left out is looked up in the price list that ships with DocTune. */
export const offeredModelSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  inputPrice: dollarsAMillion.optional(),
  outputPrice: dollarsAMillion.optional(),
  contextTokens: z.int().min(256).optional(),
});
export type OfferedModel = z.infer<typeof offeredModelSchema>;

export const addressSchema = z
  .url({ protocol: /^https?$/, error: "Give an address that starts with http:// or https://." })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "Put the key in its own box, not in the address.");

/** Everything about an endpoint but its key. */
export const endpointSchema = z.strictObject({
  name: z.string().trim().min(1).max(80),
  /** chat: Chat Completions, which every compatible server speaks. responses: OpenAI's Responses. */
  transport: z.enum(["chat", "responses", "anthropic"]),
  url: addressSchema,
  /** The most capable first. */
  models: z.array(offeredModelSchema).max(100).default([]),
  embeddingModel: offeredModelSchema.optional(),
  concurrency: z.int().min(1).max(1000).default(8),
  requestsPerMinute: z.int().min(1).optional(),
  tokensPerMinute: z.int().min(1000).optional(),
  timeoutSeconds: z.number().positive().max(7200).default(600),
});
export type EndpointSettings = z.infer<typeof endpointSchema>;

export type Endpoint = EndpointSettings & { key: string };

export const PROVIDER_URLS = { openai: "https://api.openai.com/v1", anthropic: "https://api.anthropic.com" };
