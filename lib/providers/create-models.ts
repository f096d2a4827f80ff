import { omit, once } from "es-toolkit";
import type { Budget } from "./budget";
import { createCaller, type Retries } from "./caller";
import type { Endpoint } from "./endpoint";
import { type Gate, memoryGate } from "./gate";
import { callByTokens, type Line } from "./line";
import { type Content, type Embedder, type Model, type Models, textContent, usageOf, userMessage } from "./model";
import { HOW_TO_ADD_A_MODEL, ModelError } from "./model-error";
import { type AnswerCache, modelOn } from "./model-on-line";
import { callPipeline } from "./outside-pipeline";
import { tariffOf } from "./prices";
import { textractOn } from "./textract";
import { openTransport } from "./transports/open-transport";

export type { AnswerCache };

function embedderOn(line: Line, offered: NonNullable<Endpoint["embeddingModel"]>): Embedder {
  const { name, inputPrice, takesImages } = offered;
  const tariff = tariffOf(line.endpoint.url, { outputPrice: inputPrice === undefined ? undefined : 0, ...offered });
  async function embed(inputs: Content[], signal?: AbortSignal) {
    const call = { tariff, prompt: { messages: [userMessage(inputs)] }, maxTokens: 0, signal };
    const { vectors, cost, milliseconds } = await callByTokens(line, call, async (transport, signal) => {
      const { vectors = [], tokens = 0 } = (await transport.embed?.(name, inputs, signal)) ?? {};
      return { vectors, usage: usageOf({ input: tokens }) };
    });
    if (vectors.length === inputs.length) return { vectors, cost, milliseconds };
    throw new ModelError("bad-answer", `${name} gave ${vectors.length} embeddings for ${inputs.length} inputs.`);
  }
  return {
    name,
    embed: (texts, signal) => embed(texts.map(textContent), signal),
    embedImages: takesImages ? embed : undefined,
  };
}

/** The models of these endpoints, all paid from one budget. Where two offer one name, the first serves it. */
export function createModels(options: {
  endpoints: Endpoint[];
  budget: Budget;
  gate?: Gate;
  cache?: AnswerCache;
  retries?: Retries;
  signal?: AbortSignal;
}): Models {
  const { endpoints, gate = memoryGate(), cache } = options;
  const lines = endpoints.map((endpoint) => ({
    endpoint,
    call: createCaller({ ...options, endpoint, gate }),
    transport: once(() => openTransport(endpoint)),
  }));
  const byName = new Map<string, Model>();
  for (const line of lines) {
    for (const offered of line.endpoint.models) {
      if (!byName.has(offered.name)) byName.set(offered.name, modelOn(line, offered, cache));
    }
  }
  const list = [...byName.values()].map((model) => omit(model, ["ask"]));
  const embedding = lines.find(({ endpoint }) => endpoint.embeddingModel && endpoint.transport !== "anthropic");
  const reading = lines.find(({ endpoint }) => endpoint.transport === "textract");

  return {
    list,
    reader: reading && textractOn(reading),
    embedder: embedding?.endpoint.embeddingModel && embedderOn(embedding, embedding.endpoint.embeddingModel),
    pipeline(name) {
      const line = lines.find(({ endpoint }) => endpoint.transport === "pipeline" && endpoint.name === name);
      if (line) return (input) => callPipeline(line, input);
      const advice = "An admin can add it on the Models page, or name it in DOCTUNE_PIPELINES.";
      throw new ModelError("not-set-up", `No outside pipeline is called ${name}. ${advice}`);
    },
    get(name = list[0]?.name) {
      const line = name && !byName.has(name) && lines.find(({ endpoint }) => endpoint.alsoServes?.(name));
      if (line) byName.set(name, modelOn(line, { name }, cache));
      const model = byName.get(name);
      if (model) return model;
      const lack =
        list.length === 0
          ? "No model is set up."
          : `The model ${name} is not set up. These are: ${list.map((each) => each.name).join(", ")}.`;
      throw new ModelError("not-set-up", `${lack} ${HOW_TO_ADD_A_MODEL}`);
    },
  };
}
