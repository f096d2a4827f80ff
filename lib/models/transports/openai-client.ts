import OpenAI from "openai";
import type { Endpoint } from "@/lib/models/endpoint";
import { base64Of, clientOptions, type Transport } from "./transport";

/** What Chat Completions and Responses share. */
export function openAiClient(endpoint: Endpoint): { client: OpenAI } & Omit<Transport, "send"> {
  const client = new OpenAI(clientOptions(endpoint));
  return {
    client,
    listModels: async (signal) => (await client.models.list({ signal })).data.map(({ id }) => id),
    async embed(model, inputs, signal) {
      // OpenAI's own models take no images. This is the form of the compatible servers that do, such as Jina's.
      const input = inputs.map((each) => (each.type === "text" ? each.text : { image: base64Of(each) })) as string[];
      const { data, usage } = await client.embeddings.create({ model, input, encoding_format: "float" }, { signal });
      const vectors = data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      return { vectors, tokens: usage?.prompt_tokens ?? 0 };
    },
  };
}
