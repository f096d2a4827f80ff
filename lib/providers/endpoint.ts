import { z } from "zod";

/** What counts toward a spending limit, in dollars a million tokens, when a model's price is unknown. */
export const ASSUMED_PRICE = { input: 5, output: 25 };

/** In dollars a page: the list price of DetectDocumentText in the US, for the first million pages of a month. */
export const TEXTRACT_PRICE = 0.0015;

const dollarsAMillion = z.number().min(0);

/** What is left out is looked up in the price list that ships with DocTune. */
const offeredModelSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  inputPrice: dollarsAMillion.optional(),
  outputPrice: dollarsAMillion.optional(),
  contextTokens: z.int().min(256).optional(),
});
export type OfferedModel = z.infer<typeof offeredModelSchema>;

const addressSchema = z
  .url({ protocol: /^https?$/, error: "Give an address that starts with http:// or https://." })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "Put the key in its own box, not in the address.");

/** Everything about an endpoint but its key. */
export const endpointSchema = z.strictObject({
  name: z.string().trim().min(1).max(80),
  /** chat: Chat Completions, which every compatible server speaks. responses: OpenAI's Responses. bedrock: Converse. textract: no model, but OCR. pipeline: no model, but a system to tune. */
  transport: z.enum(["chat", "responses", "anthropic", "bedrock", "textract", "pipeline"]),
  url: addressSchema,
  /** The most capable first. */
  models: z.array(offeredModelSchema).max(100).default([]),
  embeddingModel: offeredModelSchema.extend({ takesImages: z.boolean().optional() }).optional(),
  /** For a pipeline: the most that one call can cost, in dollars, which is reserved before it. */
  mostPerCall: z.number().min(0).optional(),
  /** For Textract, in dollars. */
  pricePerPage: z.number().min(0).optional(),
  concurrency: z.int().min(1).max(1000).default(8),
  requestsPerMinute: z.int().min(1).optional(),
  tokensPerMinute: z.int().min(1000).optional(),
  timeoutSeconds: z.number().positive().max(7200).default(600),
});
export type EndpointSettings = z.infer<typeof endpointSchema>;

/** Whether an endpoint of this kind offers language models. */
export const hasModels = ({ transport }: Pick<EndpointSettings, "transport">): boolean =>
  transport !== "pipeline" && transport !== "textract";

export type Endpoint = EndpointSettings & {
  key: string;
  /** Whether it also serves a model that it does not list. */
  alsoServes?: (model: string) => boolean;
};

/** The models that each offers unless others are named. */
export const PROVIDERS = {
  openai: {
    name: "OpenAI",
    transport: "responses",
    url: "https://api.openai.com/v1",
    models: [{ name: "gpt-5.6-sol" }, { name: "gpt-5.6-terra" }, { name: "gpt-5.6-luna" }],
  },
  anthropic: {
    name: "Anthropic",
    transport: "anthropic",
    url: "https://api.anthropic.com",
    models: [{ name: "claude-sonnet-5-5" }, { name: "claude-haiku-5-5" }],
  },
  bedrock: {
    name: "Amazon Bedrock",
    transport: "bedrock",
    url: "https://bedrock-runtime.us-east-1.amazonaws.com",
    models: [{ name: "us.anthropic.claude-sonnet-5-5" }, { name: "us.anthropic.claude-haiku-5-5" }],
  },
} satisfies Record<string, Partial<EndpointSettings>>;
