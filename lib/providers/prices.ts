import { calcPrice } from "@pydantic/genai-prices";
import { ASSUMED_PRICE, type OfferedModel } from "./endpoint";
import { costAt, type ModelFacts, type Usage, usageOf } from "./model";

export type Tariff = ModelFacts & {
  /** Null when the price is unknown. */
  cost(usage: Usage): number | null;
  /** What counts toward a spending limit. */
  charge(usage: Usage): number;
};

/** Models that only their makers run. Any other may be on the user's own machine, whatever its maker charges. */
const CLOSED_MODEL = /^(gpt-\d|o\d|claude-|gemini-|grok-|text-embedding-)[^:]*$/;
const BEDROCK_MODEL = /^([a-z-]+\.)?(amazon|anthropic|deepseek|google|meta|mistral|nvidia|openai|qwen|writer)\./;

/** The list's entry for this provider or, at an address that it does not know, for whoever must be behind it. */
function listedPrice(usage: Parameters<typeof calcPrice>[0], url: string, name: string) {
  // Gemini lists its models under a folder, and Bedrock also takes a profile's whole resource name.
  const id = name.replace(/^models\/|^arn:.*\//, "");
  const own = calcPrice(usage, id, { providerApiUrl: url });
  if (own) return own;
  if (BEDROCK_MODEL.test(id)) return calcPrice(usage, id, { providerId: "aws" });
  return CLOSED_MODEL.test(id) ? calcPrice(usage, id) : null;
}

/** An admin's own figures come first, then the price list's. */
export function tariffOf(url: string, { name, inputPrice, outputPrice, contextTokens }: OfferedModel): Tariff {
  function listed({ input, output, cacheRead, cacheWrite }: Usage) {
    const usage = {
      input_tokens: Math.max(input, cacheRead + cacheWrite),
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    return listedPrice(usage, url, name);
  }
  const sample = listed(usageOf({ input: 1000, output: 1000 }));
  const input = inputPrice ?? (sample && Number((sample.input_price * 1000).toPrecision(6)));
  const output = outputPrice ?? (sample && Number((sample.output_price * 1000).toPrecision(6)));
  const price = input === null || output === null ? null : { input, output };
  const isListed = inputPrice === undefined && outputPrice === undefined;
  const cost = (usage: Usage) => (isListed ? (listed(usage)?.total_price ?? null) : price && costAt(price, usage));
  return {
    name,
    price,
    contextTokens: contextTokens ?? sample?.model.context_window ?? null,
    cost,
    charge: (usage) => cost(usage) ?? costAt(ASSUMED_PRICE, usage),
  };
}
