import { readdirSync, readFileSync } from "node:fs";
import { range, sumBy } from "es-toolkit";
import { afterEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Script, startModelServer, TRANSPORTS } from "@/test/model-server";
import { memoryBudget } from "./budget";
import { createModels } from "./create-models";
import { modelsFromEnvironment } from "./from-environment";
import { isWithinRate } from "./gate";
import { type Answer, type Image, type Message, textContent, usageOf, userMessage } from "./model";
import { callsForPause } from "./model-error";
import { tariffOf } from "./prices";
import { defineTool, runToolLoop } from "./tool-loop";

const open: { close(): void }[] = [];
afterEach(() => {
  for (const server of open.splice(0)) server.close();
  vi.unstubAllEnvs();
});

async function serve(script: Script) {
  const server = await startModelServer(script);
  open.push(server);
  return server;
}

const hello = { messages: [userMessage("Hello")], maxTokens: 100 };
const image: Image = {
  type: "image",
  bytes: new Uint8Array([1, 2, 3]),
  mediaType: "image/jpeg",
  width: 30,
  height: 25,
};
const look = defineTool({
  name: "look",
  description: "Shows a page.",
  input: z.object({ page: z.int() }),
  run({ page }) {
    if (page > 3) throw new DocTuneError("invalid", "There are 3 pages.");
    return [textContent(`Page ${page}`), image];
  },
});
const loop = { system: "Look.", messages: [userMessage("Go")], tools: [look], maxTurns: 5 };

describe.each(TRANSPORTS)("over %s", (transport) => {
  it("sends text, images and a schema, and reads back usage and cost", async () => {
    const server = await serve([{ json: { a: 1 }, usage: { input: 1000, output: 200, cached: 400 } }]);
    const output = {
      type: "object",
      properties: { a: { type: "number" } },
      required: ["a"],
      additionalProperties: false,
    };
    const messages = [userMessage([textContent("Read"), image])];
    const answer = await server.models({ transport }).get().ask({ system: "Be exact.", messages, output });
    expect(answer).toMatchObject({ message: { text: '{"a":1}' }, cutOff: false, cost: 0.002 });
    expect(answer.usage).toEqual({ input: 1000, output: 200, cacheRead: 400, cacheWrite: 0 });
    expect(server.requests[0]).toMatchObject({ text: "Be exact.\nRead", images: 1, output });
    expect(JSON.stringify(server.requests[0].body)).not.toContain("temperature");
  });

  it("runs tools, and sends the model's signed turn back unchanged", async () => {
    const server = await serve([{ toolCalls: [{ name: "look", arguments: { page: 2 } }] }, { text: "Seen." }]);
    const end = await runToolLoop({ ...loop, model: server.models({ transport }).get() });
    expect(end).toMatchObject({ text: "Seen.", reason: "answered" });
    expect(server.requests[1]).toMatchObject({ text: expect.stringContaining("Page 2"), images: 1 });
    expect(JSON.stringify(server.requests[1].body)).toContain("signed-0");
  });

  it("says when an answer is cut off", async () => {
    const server = await serve([{ text: '{"a":', cutOff: true }]);
    expect((await server.models({ transport }).get().ask(hello)).cutOff).toBe(true);
  });

  it("tries again after a 429, and pays once", async () => {
    const server = await serve([{ status: 429, headers: { "retry-after-ms": "5" } }, { status: 503 }, { text: "Yes" }]);
    const budget = memoryBudget();
    expect((await server.models({ transport, budget }).get().ask(hello)).message.text).toBe("Yes");
    expect(budget.charges).toHaveLength(1);
  });

  it("gives up on a server that does not answer in time, and counts the calls as paid", async () => {
    const server = await serve(() => ({ text: "Late", delay: 60_000 }));
    const budget = memoryBudget();
    const model = server.models({ transport, budget, timeoutSeconds: 0.05 }).get();
    await expect(model.ask(hello)).rejects.toMatchObject({ fault: "timeout" });
    expect(budget.charges).toMatchObject([{ assumed: true }, { assumed: true }]);
  });

  it("never repeats the key in an error", async () => {
    const server = await serve(
      [401, 400].map((status) => ({ status, error: { message: "Bad key test-key-0123456789" } })),
    );
    const model = server.models({ transport }).get();
    for (const fault of ["denied", "refused"]) {
      const error = await model.ask(hello).catch((thrown) => thrown);
      expect(error.fault).toBe(fault);
      expect(`${error.stack} ${error.cause}`).not.toContain("0123456789");
    }
  });
});

describe("failures", () => {
  it.each([
    ["no-quota", { status: 429, error: { message: "You exceeded your current quota.", code: "insufficient_quota" } }],
    ["no-quota", { status: 400, error: { message: "Your credit balance is too low." } }],
    ["no-quota", { error: { message: "Out of credit.", code: 402 } }],
    ["overflow", { status: 400, error: { message: "Too long.", code: "context_length_exceeded" } }],
    ["overflow", { status: 400, error: { message: "prompt is too long: 210000 tokens > 200000 maximum" } }],
  ])("knows %s and does not try again", async (fault, scripted) => {
    const server = await serve(() => scripted);
    await expect(server.models().get().ask(hello)).rejects.toMatchObject({ fault });
    expect(server.requests).toHaveLength(1);
  });

  it("pauses every waiting call once quota runs out, and works again once it is back", async () => {
    const server = await serve([{ status: 402 }, { text: "Back" }]);
    const model = server.models({ concurrency: 1 }).get();
    const errors = await Promise.all(range(10).map(() => model.ask(hello).catch((error) => error)));
    expect(errors.every(callsForPause)).toBe(true);
    expect((await model.ask(hello)).message.text).toBe("Back");
  });

  it("takes throttling for throttling, whatever it says of tokens", async () => {
    const server = await serve([{ status: 429, error: { message: "Too many tokens, please wait." } }, { text: "Yes" }]);
    expect((await server.models().get().ask(hello)).message.text).toBe("Yes");
  });

  it("notices a server that silently drops most of a prompt", async () => {
    const server = await serve([{ text: "Sure", usage: { input: 4096 } }]);
    const long = { messages: [userMessage("word ".repeat(9000))] };
    await expect(server.models().get().ask(long)).rejects.toMatchObject({ fault: "overflow" });
  });

  it("switches to the newer name of the output limit when a model asks for it", async () => {
    const refusal = { status: 400, error: { message: "Use 'max_completion_tokens' instead." } };
    const server = await serve(({ body }) => (body.max_tokens ? refusal : { text: "Yes" }));
    await server.models().get().ask(hello);
    expect(server.requests[1].body.max_completion_tokens).toBe(100);
  });
});

it("stops asking for encrypted reasoning from a model that has none", async () => {
  const refusal = { status: 400, error: { message: "Encrypted content is not supported with this model." } };
  const server = await serve(({ body }) => (body.include ? refusal : { text: "Yes" }));
  expect((await runToolLoop({ ...loop, model: server.models({ transport: "responses" }).get() })).text).toBe("Yes");
});

describe("limits", () => {
  it("never passes the spending limit, with calls in flight", async () => {
    const server = await serve(() => ({ text: "Yes", delay: 10, usage: { input: 1000, output: 2000 } }));
    const budget = memoryBudget(0.1);
    const model = server.models({ budget, concurrency: 20 }).get();
    const ends = await Promise.allSettled(range(40).map(() => model.ask({ ...hello, maxTokens: 2000 })));
    expect(server.requests).toHaveLength(9);
    expect(sumBy(budget.charges, ({ dollars }) => dollars)).toBeCloseTo(0.099);
    expect(ends.filter((end) => end.status === "rejected" && end.reason.fault === "spend-limit")).toHaveLength(31);
  });

  it("uses all of the permitted concurrency and no more", async () => {
    let release = () => {};
    const full = new Promise<void>((resolve) => {
      release = resolve;
    });
    const server = await serve(async (_, index) => {
      if (index === 3) release();
      await full;
      return { text: "Yes", delay: 2 };
    });
    const model = server.models({ concurrency: 4 }).get();
    await Promise.all(range(20).map(() => model.ask(hello)));
    expect(server.load.most).toBe(4);
  });

  it("holds back a call that would pass a rate limit, but lets a huge one go alone", () => {
    const limits = { name: "", concurrency: 1, requestsPerMinute: 3, tokensPerMinute: 1000 };
    expect(isWithinRate(limits, { requests: 2, tokens: 500 }, 500)).toBe(true);
    expect(isWithinRate(limits, { requests: 3, tokens: 0 }, 1)).toBe(false);
    expect(isWithinRate(limits, { requests: 1, tokens: 600 }, 500)).toBe(false);
    expect(isWithinRate(limits, { requests: 0, tokens: 0 }, 5000)).toBe(true);
  });

  it("shows an unknown price as unknown, and still counts it toward the limit", async () => {
    const server = await serve([{ text: "Yes", usage: { input: 1000, output: 100 } }]);
    const budget = memoryBudget();
    const model = server.models({ budget, models: [{ name: "home-made" }] }).get();
    expect([model.price, (await model.ask(hello)).cost]).toEqual([null, null]);
    expect(budget.charges).toMatchObject([{ dollars: 0.0075, assumed: true }]);
  });

  it("prices cached tokens apart from the rest", () => {
    const tariff = tariffOf("https://api.anthropic.com", { name: "claude-sonnet-4-6" });
    expect(tariff.price).toEqual({ input: 3, output: 15 });
    expect(tariff.cost(usageOf({ input: 3000, cacheRead: 1000, cacheWrite: 1000 }))).toBeCloseTo(0.00705, 6);
  });

  it("answers a repeated question about a document from the cache, at full cost and no spend", async () => {
    const server = await serve(() => ({ text: "Yes" }));
    const kept = new Map<string, Answer>();
    const cache = {
      get: async (key: string) => kept.get(key),
      set: async (key: string, a: Answer) => void kept.set(key, a),
    };
    const budget = memoryBudget();
    const model = server.models({ cache, budget }).get();
    const request = { ...hello, document: "abc" };
    const [first] = await Promise.all([model.ask(request), model.ask(request)]);
    expect(await model.ask(request)).toMatchObject({ cached: true, cost: first.cost });
    expect(budget.charges).toHaveLength(1);
    expect((await model.ask({ ...request, temperature: 1 })).cached).toBe(false);
  });
});

describe("the tool loop", () => {
  it("hands bad arguments, unknown tools and failures back to the model", async () => {
    const toolCalls = [
      { name: "look", arguments: '{"page":' },
      { name: "look", arguments: { page: "two" } },
      { name: "peek" },
      { name: "look", arguments: { page: 9 } },
    ];
    const server = await serve([{ toolCalls }, { text: "Sorry." }]);
    const { messages } = await runToolLoop({ ...loop, model: server.models().get() });
    expect(messages.filter((message) => message.role === "tool" && message.failed)).toHaveLength(4);
    expect(server.requests[1].text).toMatch(/not JSON.*expected number.*no tool peek.*There are 3 pages/s);
  });

  it("stops at its ceiling, and runs no call that was cut off", async () => {
    const server = await serve(() => ({ toolCalls: [{ name: "look", arguments: { page: 1 } }], cutOff: true }));
    const { reason, messages } = await runToolLoop({ ...loop, model: server.models().get() });
    expect([reason, server.requests.length]).toEqual(["turns", 5]);
    expect(messages.every(({ role }) => role === "user")).toBe(true);
  });

  it("lets the conversation be shortened after an overflow", async () => {
    const server = await serve([{ status: 413 }, { text: "Fits." }]);
    const end = await runToolLoop({
      ...loop,
      model: server.models().get(),
      beforeCall: ({ messages, overflowed }) => (overflowed ? [userMessage("In short")] : messages),
    });
    expect([end.text, server.requests[1].last]).toEqual(["Fits.", "In short"]);
  });

  it("takes up an interrupted turn with the calls that have no result", async () => {
    const server = await serve([{ text: "Done." }]);
    const toolCalls = [1, 2].map((page) => ({ id: `${page}`, name: "look", arguments: JSON.stringify({ page }) }));
    const messages: Message[] = [
      { role: "assistant", text: "", toolCalls },
      { role: "tool", callId: "1", content: [textContent("Kept")], failed: false },
    ];
    await runToolLoop({ ...loop, messages, model: server.models().get() });
    expect(server.requests[0].text).toMatch(/Kept\nPage 2$/);
  });
});

describe("setting up", () => {
  it("leaves no way from the product to a scripted or replayed model", () => {
    const sources = ["app", "bin", "cli", "components", "lib", "worker"]
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
      .filter((file) => /(?<!\.test)\.(tsx?|js)$/.test(file));
    expect(sources).toContain("lib/providers/model.ts");
    expect(
      sources.filter((file) => /(from |import\()"(@|[./]+)\/(test|bench|e2e)\//.test(readFileSync(file, "utf8"))),
    ).toEqual([]);
  });

  it("says how to add a model when there is none", () => {
    const models = createModels({ endpoints: [], budget: memoryBudget() });
    expect(() => models.get()).toThrow(/No model is set up.*Models page.*OPENAI_API_KEY/);
  });

  it("takes a compatible server, its models and its embeddings from the environment", async () => {
    const server = await serve([{ text: "Yes" }]);
    const variables = {
      OPENAI_BASE_URL: server.url,
      OPENAI_API_KEY: "k1",
      OPENAI_EMBEDDING_MODEL: "{name: vectors, takesImages: true}",
    };
    for (const [name, value] of Object.entries({ ...variables, ANTHROPIC_API_KEY: "", ANTHROPIC_BASE_URL: "" }))
      vi.stubEnv(name, value);
    const models = await modelsFromEnvironment({ budget: memoryBudget() });
    expect(models.list.map(({ name }) => name)).toEqual(["scripted"]);
    await models.get("unlisted").ask(hello);
    expect(server.requests[0]).toMatchObject({ body: { model: "unlisted" }, headers: { authorization: "Bearer k1" } });
    expect((await models.embedder.embed(["a", "b"])).vectors).toHaveLength(2);
    expect((await models.embedder.embedImages([image])).vectors).toHaveLength(1);

    vi.stubEnv("OPENAI_MODELS", "{name: llama3:8b, inputPrice: 0, outputPrice: 0}, other");
    const named = await modelsFromEnvironment({ budget: memoryBudget() });
    expect(named.list).toMatchObject([{ name: "llama3:8b", price: { input: 0 } }, { price: null }]);
    expect(() => named.get("unlisted")).toThrow("These are: llama3:8b, other");
  });
});
