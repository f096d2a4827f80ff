import type { Endpoint } from "@/lib/providers/endpoint";
import type { Transport } from "./transport";

/** An SDK is loaded only once it is used, so that work without a model never waits for one. */
export async function openTransport(endpoint: Endpoint): Promise<Transport> {
  if (endpoint.transport === "anthropic") return (await import("./anthropic")).anthropicTransport(endpoint);
  if (endpoint.transport === "bedrock") return (await import("./bedrock")).bedrockTransport(endpoint);
  if (endpoint.transport === "responses") return (await import("./responses")).responsesTransport(endpoint);
  return (await import("./chat")).chatTransport(endpoint);
}
