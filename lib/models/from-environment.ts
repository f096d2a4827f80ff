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

function endpointOf(provider: keyof typeof PROVIDERS): Endpoint | undefined {
  const prefix = provider.toUpperCase();
  const variable = (name: string) => process.env[`${prefix}_${name}`] || undefined;
  const number = (name: string) => variable(name) && Number(variable(name));
  if (!variable("API_KEY") && !variable("BASE_URL")) return undefined;
  const usual = PROVIDERS[provider];
  const url = variable("BASE_URL")?.replace(/\/+$/, "") ?? usual.url;
  const isCompatible = provider === "openai" && url !== usual.url;
  const settings = {
    name: isCompatible ? "The server at OPENAI_BASE_URL" : `${usual.name} (${prefix}_API_KEY)`,
    transport: isCompatible ? "chat" : usual.transport,
    url,
    key: variable("API_KEY"),
    models: listIn(`${prefix}_MODELS`) ?? (isCompatible ? [] : usual.models),
    embeddingModel: listIn(`${prefix}_EMBEDDING_MODEL`)?.[0],
    concurrency: number("CONCURRENCY"),
    requestsPerMinute: number("REQUESTS_PER_MINUTE"),
    tokensPerMinute: number("TOKENS_PER_MINUTE"),
    timeoutSeconds: number("TIMEOUT_SECONDS"),
  };
  const endpoint = checked(prefix, settings);
  if (variable("MODELS")) return endpoint;
  return {
    ...endpoint,
    alsoServes: (model) => isCompatible || model.startsWith("claude") === (provider === "anthropic"),
  };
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
  const providers = [endpointOf("anthropic"), endpointOf("openai")].filter((endpoint) => endpoint !== undefined);
  const pipelines = (listIn("DOCTUNE_PIPELINES") ?? []).map((pipeline) =>
    checked("DOCTUNE_PIPELINES", { ...pipeline, transport: "pipeline" } as object),
  );
  return [...(await Promise.all(providers.map(withListedModels))), ...pipelines];
}

/** For commands that run without a database. */
export const modelsFromEnvironment = async ({ budget }: { budget: Budget }): Promise<Models> =>
  createModels({ endpoints: await endpointsFromEnvironment(), budget });
