import OpenAI from "openai";
import type { Endpoint } from "@/lib/providers/endpoint";
import { base64Of, clientOptions, type Transport } from "./transport";

/** The SDK looks for a failure under `error` alone. Gemini puts that in a list, and vLLM and Mistral leave it bare. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, body: object, message: string | undefined, headers: Headers) {
    const failure = Array.isArray(body) ? body[0] : body;
    return super.makeStatusError(status, { error: failure?.error ?? failure }, message, headers);
  }
}

/** What Chat Completions and Responses share. */
export function openAiClient(endpoint: Endpoint): { client: OpenAI } & Omit<Transport, "send"> {
  const client = new Client(clientOptions(endpoint));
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
