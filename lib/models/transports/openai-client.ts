import OpenAI from "openai";
import type { Endpoint } from "@/lib/models/endpoint";
import { clientOptions, type Transport } from "./transport";

/** What Chat Completions and Responses share. */
export function openAiClient(endpoint: Endpoint): { client: OpenAI } & Omit<Transport, "send"> {
  const client = new OpenAI(clientOptions(endpoint));
  return {
    client,
    listModels: async (signal) => (await client.models.list({ signal })).data.map(({ id }) => id),
    async embed(model, input, signal) {
      const { data, usage } = await client.embeddings.create({ model, input, encoding_format: "float" }, { signal });
      const vectors = data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      return { vectors, tokens: usage?.prompt_tokens ?? 0 };
    },
  };
}
