import { range, sumBy } from "es-toolkit";
import sharp from "sharp";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { type Script, startModelServer, TRANSPORTS } from "@/test/model-server";
import { answerProbes } from "@/test/probed-model";
import { AWS_SECRET } from "@/test/providers/aws-signature";
import { memoryBudget } from "./budget";
import { checkEndpoint } from "./check-endpoint";
import { endpointsFromEnvironment, modelsFromEnvironment } from "./from-environment";
import { metered } from "./metered";
import { textContent, userMessage } from "./model";
import { callsForPause } from "./model-error";
import { tariffOf } from "./prices";
import { defineTool, describeTool, runToolLoop } from "./tool-loop";

afterEach(() => vi.unstubAllEnvs());
const stubEnv = (variables: object) => Object.entries(variables).map(([name, value]) => vi.stubEnv(name, value));

async function serve(script: Script = () => ({ text: "Yes" })) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  return server;
}

const hello = { messages: [userMessage("Hello")] };
const named = (name: string) => ({ models: [{ name }] });
const look = defineTool({ name: "look", description: "Shows a page.", input: z.object({}), run: () => "A page." });
const tools = [describeTool(look)];
const looks = { toolCalls: [{ name: "look" }] };
const schemaOf = (properties: object) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

describe.each(TRANSPORTS)("over %s", (transport) => {
  it("pauses, with no retry, for no quota and for an unknown model, and knows an overflow", async () => {
    const faults = ["no-quota", "unknown-model", "overflow"] as const;
    const model = (await serve(faults.map((fail) => ({ fail })))).models({ transport }).get();
    for (const fault of faults) {
      const error = await model.ask(hello).catch((thrown) => thrown);
      expect([error.fault, callsForPause(error)]).toEqual([fault, fault !== "overflow"]);
    }
  });

  it("pays for a refusal, says that it is one, and does not cache it", async () => {
    const server = await serve([{ stop: "declined", usage: { input: 1000, output: 0 } }]);
    const cache = { get: async () => undefined, set: vi.fn() };
    const { models, cost } = metered(server.models({ transport, cache }));
    await expect(models.get().ask({ ...hello, document: "abc" })).rejects.toThrow("scripted declined to answer");
    expect([await cost(), cache.set.mock.calls]).toEqual([0.001, []]);
  });

  it.skipIf(transport === "responses")(
    "asks once more after a malformed answer, and runs none of its calls",
    async () => {
      const malformed = { ...looks, stop: "malformed", usage: { input: 1000, output: 0 } } as const;
      const server = await serve([malformed, { text: "Yes", usage: malformed.usage }, malformed, malformed]);
      const model = server.models({ transport }).get();
      expect(await model.ask({ ...hello, tools })).toMatchObject({ message: { toolCalls: [] }, cost: 0.002 });
      await expect(model.ask({ ...hello, tools })).rejects.toMatchObject({ fault: "bad-answer" });
    },
  );

  it("leaves out a temperature that the model refuses, from then on", async () => {
    const server = await serve();
    const model = server.models({ transport, ...named("gpt-5.6-claude") }).get();
    expect((await model.ask({ ...hello, temperature: 0 })).without).toEqual(["temperature"]);
    await model.ask({ ...hello, temperature: 0 });
    expect(server.breaches.filter((breach) => breach.includes("temperature"))).toHaveLength(1);
  });

  it("asks in words for a schema that is too large, and still has smaller ones enforced", async () => {
    const server = await serve();
    const model = server.models({ transport }).get();
    const choices = { anyOf: [{ enum: range(60).map(String) }, { type: "null" }] };
    await model.ask({ ...hello, output: schemaOf(Object.fromEntries(range(17).map((at) => [`field${at}`, choices]))) });
    await model.ask({ ...hello, output: schemaOf({ choices }) });
    expect(server.requests).toMatchObject([
      { output: undefined, last: expect.stringContaining("field16") },
      { output: {} },
    ]);
  });

  it("caches what stands before a document, and never pays to cache the document", async () => {
    const model = (await serve()).models({ transport, ...named("gpt-5.6-claude") }).get();
    const ask = async (document: string, cache: boolean) => {
      const start = { ...textContent("Same ".repeat(1600)), cache };
      return (await model.ask({ messages: [userMessage([start, textContent(`${document} `.repeat(9000))])] })).usage;
    };
    const about2000 = expect.closeTo(2000, -3);
    expect(await ask("one", false)).toMatchObject({ cacheWrite: 0, cacheRead: 0 });
    expect(await ask("one", true)).toMatchObject({ cacheWrite: about2000, cacheRead: 0 });
    expect(await ask("two", true)).toMatchObject({ cacheWrite: 0, cacheRead: about2000 });
  });

  it("goes on after a turn's past has changed, and keeps the reasoning that is still good", async () => {
    const server = await serve([looks, looks, looks, { text: "Done" }]);
    const loop = { model: server.models({ transport }).get(), system: "Look.", tools: [look] };
    const { messages } = await runToolLoop({ ...loop, ...hello, maxTurns: 2 });
    await runToolLoop({ ...loop, messages: [userMessage("A summary"), ...messages.slice(3)], maxTurns: 2 });
    expect(server.breaches).toEqual([]);
    const signatures = JSON.stringify(server.requests[3].body).match(/signed-/g);
    expect(signatures).toHaveLength(transport === "anthropic" || transport === "bedrock" ? 1 : 2);
  });

  it("passes its checks with a capable model", async () => {
    const server = await serve(answerProbes);
    const [{ checks }] = await checkEndpoint(server.endpoint({ transport, ...named("gpt-5.6-claude") }));
    expect(checks.map(({ outcome }) => outcome)).toEqual(Array(5).fill("works"));
  });
});

it("spends nearly all of a limit on a long conversation, and never passes it", async () => {
  const server = await serve(({ tokens }) => ({ ...looks, usage: { input: tokens, output: 500 } }));
  const budget = memoryBudget(10);
  const model = server.models({ budget, transport: "responses", ...named("gpt-5.6-sol") }).get();
  const loop = { model, system: "Look.", messages: [userMessage("A long log. ".repeat(23_000))], tools: [look] };
  await expect(runToolLoop({ ...loop, maxTurns: 99 })).rejects.toMatchObject({ fault: "spend-limit" });
  const spent = sumBy(budget.charges, ({ dollars }) => dollars);
  expect([spent > 9.3, spent <= 10]).toEqual([true, true]);
});

it("drops reasoning that a router's provider refuses", async () => {
  const error = { message: "Provider returned error", metadata: { raw: "Invalid `signature` in `thinking` block" } };
  const server = await serve([{ text: "One" }, { status: 400, error }, { text: "Two" }]);
  const model = server.models().get();
  const messages = [userMessage("Changed"), (await model.ask(hello)).message, userMessage("Again")];
  expect(await model.ask({ messages })).toMatchObject({ message: { text: "Two" }, without: ["reasoning"] });
  expect(JSON.stringify(server.requests[2].body)).not.toContain("signed-");
});

it("stops marking breakpoints for a deployment of an older model", async () => {
  const model = (await serve()).models({ transport: "responses", ...named("old-deployment") }).get();
  expect((await model.ask(hello)).without).toEqual(["caching"]);
});

it("scales images down to 2,000 px for Anthropic once there are more than 20", async () => {
  const size = { width: 2400, height: 100 };
  const bytes = await sharp({ create: { ...size, channels: 3, background: "white" } })
    .jpeg()
    .toBuffer();
  const image = { type: "image", mediaType: "image/jpeg", bytes, ...size } as const;
  const server = await serve();
  const model = server.models({ transport: "anthropic" }).get();
  for (const count of [20, 21]) await model.ask({ messages: [userMessage(Array(count).fill(image))] });
  expect(server.requests.map(({ body }) => JSON.stringify(body).includes(bytes.toString("base64")))).toEqual([
    true,
    false,
  ]);
});

it("notices a server that drops most of a system prompt, or of the tools", async () => {
  const model = (await serve(() => ({ text: "Sure", usage: { input: 4096 } }))).models().get();
  const long = "word ".repeat(5000);
  await expect(model.ask({ ...hello, system: long })).rejects.toThrow("read only 4096 tokens");
  await expect(model.ask({ ...hello, tools: [{ ...tools[0], description: long }] })).rejects.toThrow("read only");
});

it.each([
  ["denied", 400, [{ error: { message: "Please pass a valid API key" } }], "did not accept the key"],
  ["refused", 400, [{ error: { message: "Unable to process input image." } }], "Unable to process input image"],
  [
    "no-quota",
    429,
    [{ error: { message: "Over quota.", details: [{ quotaId: "RequestsPerDayPerProject" }] } }],
    "Over quota",
  ],
  ["overflow", 400, { object: "error", message: "This model's maximum context length is 4096 tokens." }, "4096"],
  ["declined", 400, { error: { code: "content_filter", message: "The response was filtered." } }, "declined"],
])("reads %s from a compatible server's own form of error", async (fault, status, body, words) => {
  const model = (await serve([{ status, body }])).models().get();
  await expect(model.ask(hello)).rejects.toMatchObject({ fault, message: expect.stringContaining(words) });
});

it.each([
  ["https://generativelanguage.googleapis.com/v1beta/openai", "models/gemini-2.5-flash", 0.3],
  ["http://localhost:11434/v1", "deepseek-r1:8b", undefined],
  ["http://localhost:8000/v1", "mistral-small", undefined],
  ["http://localhost:4000/v1", "claude-sonnet-4-6", 3],
  ["https://bedrock-runtime.us-east-1.amazonaws.com", "us.amazon.nova-pro-v1:0", 0.8],
  ["https://bedrock.example.com", "arn:aws:bedrock:us-east-1:1:inference-profile/us.amazon.nova-pro-v1:0", 0.8],
])("at %s, prices %s at %s", (url, name, input) => expect(tariffOf(url, { name }).price?.input).toBe(input));

describe("OPENAI_BASE_URL", () => {
  it.each([
    ["https://eu.api.openai.com/v1", "responses"],
    ["https://ours.openai.azure.com/openai/v1", "responses"],
    ["http://localhost:11434/v1", "chat"],
  ])("%s speaks %s", async (url, transport) => {
    // With the models named, nothing is called.
    stubEnv({ OPENAI_BASE_URL: url, OPENAI_MODELS: "any" });
    expect(await endpointsFromEnvironment()).toMatchObject([{ url, transport }]);
  });

  it("moves to Responses when a gateway's model refuses tools on Chat Completions", async () => {
    const server = await serve([looks, { text: "Seen." }]);
    stubEnv({ OPENAI_BASE_URL: server.url, OPENAI_MODELS: "gpt-5.6-luna" });
    const model = (await modelsFromEnvironment({ budget: memoryBudget() })).get();
    expect((await runToolLoop({ model, system: "", ...hello, tools: [look], maxTurns: 2 })).text).toBe("Seen.");
    expect([server.breaches.length, server.requests[1].path]).toEqual([1, "/v1/responses"]);
  });
});

describe("Bedrock", () => {
  const NOVA = "us.amazon.nova-pro-v1:0";

  it("is set up only by naming its models, and signs with the environment's access key or sends its API key", async () => {
    const server = await serve();
    const credentials = { AWS_ACCESS_KEY_ID: "AKID", AWS_SECRET_ACCESS_KEY: AWS_SECRET, AWS_SESSION_TOKEN: "session" };
    stubEnv({
      ...credentials,
      AWS_REGION: "eu-west-1",
      BEDROCK_BASE_URL: server.origin,
      BEDROCK_API_KEY: "",
      AWS_BEARER_TOKEN_BEDROCK: "",
    });
    expect(await endpointsFromEnvironment()).toEqual([]);
    const ask = async () => (await modelsFromEnvironment({ budget: memoryBudget() })).get().ask(hello);
    stubEnv({ BEDROCK_MODELS: NOVA });
    expect((await ask()).cost).toBeGreaterThan(0);
    stubEnv({ AWS_BEARER_TOKEN_BEDROCK: "token" });
    await ask();
    expect(server.requests).toMatchObject([
      {
        model: NOVA,
        headers: { authorization: expect.stringContaining("/eu-west-1/bedrock/"), "x-amz-security-token": "session" },
      },
      { headers: { authorization: "Bearer token" } },
    ]);
  });

  it("says so when it has no key or a wrong one, and repeats no part of one", async () => {
    const server = await serve([{ status: 400, error: { message: `Bad ${AWS_SECRET}` } }]);
    const ask = (key: string) => server.models({ transport: "bedrock", key }).get().ask(hello);
    await expect(ask("")).rejects.toThrow("has no key");
    await expect(ask("AKID:wrong")).rejects.toThrow("did not accept the key (HTTP 403, InvalidSignatureException)");
    await expect(ask(`AKID:${AWS_SECRET}`)).rejects.toThrow("Bad [key]");
  });

  it("does without a schema, and with a lower output limit, where the model asks for that", async () => {
    const server = await serve();
    const model = server.models({ transport: "bedrock", ...named(NOVA) }).get();
    const answer = await model.ask({ ...hello, output: schemaOf({}), maxTokens: 16_000 });
    expect([answer.without, server.requests[0].body.inferenceConfig]).toEqual([
      ["schema", "outputLimit"],
      { maxTokens: 10_000 },
    ]);
  });
});
