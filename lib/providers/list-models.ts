import { sortBy } from "es-toolkit";
import { type Endpoint, PROVIDERS } from "./endpoint";
import { explainFailure } from "./explain-failure";
import { openTransport } from "./transports/open-transport";

const NOT_FOR_CHAT = /embed|rerank|whisper|tts|audio|realtime|transcribe|moderation|dall-e|image/i;
const KNOWN = Object.values(PROVIDERS).flatMap(({ models }) => models.map(({ name }) => name));

/** The chat models that a server says it has, those known to be capable first. It costs nothing. */
export async function listModels(endpoint: Endpoint): Promise<string[]> {
  const transport = await openTransport(endpoint);
  const names = await transport.listModels(AbortSignal.timeout(5000)).catch((error) => {
    throw explainFailure(error, endpoint).error;
  });
  const rank = (name: string) => [...KNOWN, ""].findIndex((known) => name.endsWith(known));
  const chatModels = names.filter((name) => !NOT_FOR_CHAT.test(name)).map((name) => ({ name, rank: rank(name) }));
  return sortBy(chatModels, ["rank"]).map(({ name }) => name);
}
