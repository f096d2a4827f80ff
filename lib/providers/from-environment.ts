import { LRUCache } from "lru-cache";
import { parseYaml } from "@/lib/config/parse-yaml";
import { DocTuneError } from "@/lib/errors";
import type { Budget } from "./budget";
import { createModels } from "./create-models";
import { type Endpoint, endpointSchema, PROVIDERS } from "./endpoint";
import { listModels } from "./list-models";
import type { Models } from "./model";

/** A list in a variable: `a, b`, or with settings, `{name: a, inputPrice: 0, outputPrice: 0}, b`. */
function listIn(variable: string): object[] | undefined {
  const text = process.env[variable];
  if (!text?.trim()) return undefined;
  return (parseYaml(`[${text}]`) as unknown[]).map((item) => (item instanceof Object ? item : { name: String(item) }));
}

function checked(prefix: string, { key = "", ...settings }: { key?: string }): Endpoint {
  const parsed = endpointSchema.safeParse(settings);
  if (parsed.success) return { ...parsed.data, key: key.trim() };
  const [{ path, message }] = parsed.error.issues;
  throw new DocTuneError(
    "invalid",
    `One of the ${prefix} settings in the environment is not valid. ${path.join(".")}: ${message}`,
  );
}

const OPENAI_HOST = /^(\w+\.)?api\.openai\.com$/;
const AZURE_HOST = /\.(openai|cognitiveservices)\.azure\.com$/;

const variableOf = (prefix: string) => (name: string) => process.env[`${prefix}_${name}`] || undefined;

/** The endpoint that the variables with this prefix describe, where they leave the rest to `usual`. */
function endpointFrom(prefix: string, usual: Partial<Endpoint>): Endpoint {
  const variable = variableOf(prefix);
  const number = (name: string) => variable(name) && Number(variable(name));
  const settings = {
    ...usual,
    url: variable("BASE_URL")?.replace(/\/+$/, "") ?? usual.url,
    key: variable("API_KEY") ?? usual.key,
    models: listIn(`${prefix}_MODELS`) ?? usual.models,
    embeddingModel: listIn(`${prefix}_EMBEDDING_MODEL`)?.[0],
    concurrency: number("CONCURRENCY"),
    requestsPerMinute: number("REQUESTS_PER_MINUTE"),
    tokensPerMinute: number("TOKENS_PER_MINUTE"),
    timeoutSeconds: number("TIMEOUT_SECONDS"),
  };
  return checked(prefix, settings);
}

function keyedEndpoint(provider: "openai" | "anthropic"): Endpoint | undefined {
  const prefix = provider.toUpperCase();
  const variable = variableOf(prefix);
  if (!variable("API_KEY") && !variable("BASE_URL")) return undefined;
  const usual = PROVIDERS[provider];
  const host = URL.parse(variable("BASE_URL") ?? usual.url)?.hostname ?? "";
  const isOtherServer = provider === "openai" && !OPENAI_HOST.test(host);
  const endpoint = endpointFrom(
    prefix,
    isOtherServer
      ? { name: "The server at OPENAI_BASE_URL", transport: AZURE_HOST.test(host) ? "responses" : "chat" }
      : { ...usual, name: `${usual.name} (${prefix}_API_KEY)` },
  );
  if (variable("MODELS")) return endpoint;
  return {
    ...endpoint,
    alsoServes: (model) => isOtherServer || model.startsWith("claude") === (provider === "anthropic"),
  };
}

const aws = variableOf("AWS");
const awsAccessKey = () => ["ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "SESSION_TOKEN"].map(aws).filter(Boolean).join(":");

/** AWS credentials may be there for something else, so only naming the models sets Bedrock up. */
function bedrockEndpoint(): Endpoint | undefined {
  if (!process.env.BEDROCK_MODELS) return undefined;
  const region = aws("REGION") ?? aws("DEFAULT_REGION");
  if (!region && !process.env.BEDROCK_BASE_URL) {
    throw new DocTuneError("invalid", "BEDROCK_MODELS needs AWS_REGION, or an address in BEDROCK_BASE_URL.");
  }
  return endpointFrom("BEDROCK", {
    name: `${PROVIDERS.bedrock.name} (BEDROCK_MODELS)`,
    transport: "bedrock",
    url: `https://bedrock-runtime.${region}.amazonaws.com`,
    key: aws("BEARER_TOKEN_BEDROCK") ?? awsAccessKey(),
  });
}

function textractEndpoint(): Endpoint[] {
  const variable = variableOf("TEXTRACT");
  if (!variable("REGION") && !variable("BASE_URL")) return [];
  const price = variable("PRICE_PER_PAGE");
  return [
    endpointFrom("TEXTRACT", {
      name: "Amazon Textract (TEXTRACT_REGION)",
      transport: "textract",
      url: `https://textract.${variable("REGION")}.amazonaws.com`,
      key: awsAccessKey(),
      pricePerPage: price ? Number(price) : undefined,
    }),
  ];
}

const listings = new LRUCache<string, Promise<string[]>>({ max: 10, ttl: 60_000 });

/** A server that is down now may be up by the time that a config names one of its models. */
async function withListedModels(endpoint: Endpoint): Promise<Endpoint> {
  if (endpoint.models.length > 0) return endpoint;
  const listing = listings.get(endpoint.url) ?? listModels(endpoint).catch(() => []);
  if (!listings.has(endpoint.url)) listings.set(endpoint.url, listing);
  return { ...endpoint, models: (await listing).map((name) => ({ name })) };
}

/** The endpoints that environment variables set up. A compatible server is asked which models it has. */
export async function endpointsFromEnvironment(): Promise<Endpoint[]> {
  const providers = [keyedEndpoint("anthropic"), keyedEndpoint("openai"), bedrockEndpoint()].filter(
    (endpoint) => endpoint !== undefined,
  );
  const pipelines = (listIn("DOCTUNE_PIPELINES") ?? []).map((pipeline) =>
    checked("DOCTUNE_PIPELINES", { ...pipeline, transport: "pipeline" } as object),
  );
  return [...(await Promise.all(providers.map(withListedModels))), ...textractEndpoint(), ...pipelines];
}

/** For commands that run without a database. */
export const modelsFromEnvironment = async ({ budget }: { budget: Budget }): Promise<Models> =>
  createModels({ endpoints: await endpointsFromEnvironment(), budget });
