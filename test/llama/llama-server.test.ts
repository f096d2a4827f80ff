import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { range } from "es-toolkit";
import getPort from "get-port";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import { createCompute } from "@/lib/pipeline/compute";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { memoryBudget } from "@/lib/providers/budget";
import { modelsFromEnvironment } from "@/lib/providers/from-environment";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { writeTextPdf } from "@/test/text-pdf";
import { tinyModel } from "./tiny-model";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-llama-"));
const budget = memoryBudget();
let server: ChildProcess;

beforeAll(async () => {
  const [file, port] = [path.join(folder, "tiny.gguf"), await getPort({ host: "127.0.0.1" })];
  writeFileSync(file, tinyModel());
  const options = `--host 127.0.0.1 --port ${port} --alias tiny -c 4096 -np 1 -t 1 --chat-template chatml --offline --api-key right`;
  server = spawn(String(process.env.LLAMA_SERVER), ["-m", file, ...options.split(" ")], { stdio: "ignore" });
  await once(server, "spawn");
  const isUp = async () => expect((await fetch(`http://127.0.0.1:${port}/health`)).ok).toBe(true);
  await vi.waitFor(isUp, { timeout: 90_000, interval: 100 });
  vi.stubEnv("OPENAI_BASE_URL", `http://127.0.0.1:${port}/v1`);
  vi.stubEnv("OPENAI_API_KEY", "right");
}, 120_000);

afterAll(() => {
  server.kill();
  rmSync(folder, { recursive: true });
});

const object = (properties: object) => ({ type: "object", properties });
const list = (items: object) => ({ type: "array", items });
const ORDER = object({
  buyer: object({ name: { type: "string" } }),
  total: { type: "number" },
  paid: { type: "boolean" },
  items: list(object({ item: { type: "string" }, count: { type: "integer" } })),
});
const model = { name: "tiny", temperature: 0, maxTokens: 400 };

async function run(schema: object, patch: ConfigPatch, pages = [["Buyer: Nordlicht", "Total 12.50"], ["Thank you"]]) {
  return runPipeline({
    fitted: { config: patchConfig(startingConfig(fromJsonSchema(schema)), patch), files: new Map() },
    file: await writeTextPdf(folder, pages),
    environment: { compute: createCompute(folder), models: await modelsFromEnvironment({ budget }) },
  });
}

it("finds the server's model", async () => {
  expect((await modelsFromEnvironment({ budget })).list).toContainEqual({
    name: "tiny",
    price: null,
    contextTokens: null,
  });
});

it("extracts under a schema that the server enforces, and counts the tokens that it reports", async () => {
  const prediction = await run(ORDER, { extract: { method: "model", model } });
  expect(prediction).toMatchObject({ failure: null, cost: null, values: { buyer: { name: null }, items: [] } });
  expect(prediction.details["/total"]).toMatchObject({ by: "model" });
  expect(budget.charges.at(-1)?.usage.input).toBeGreaterThan(300);
});

it("splits and classifies", async () => {
  const schema = object({ sections: list(object({ class: { enum: ["order"] }, pages: list({ type: "integer" }) })) });
  const prediction = await run(schema, { split: { method: "model", model }, classify: { method: "model", model } });
  expect(prediction).toMatchObject({ failure: null, values: { sections: [{ class: "order", pages: [1, 2] }] } });
});

it("fails a document whose answer is cut off", async () => {
  const prediction = await run(ORDER, { extract: { method: "model", model: { ...model, maxTokens: 16 } } });
  expect(prediction.failure).toContain("cut off");
});

it("fails a document that overflows the context", async () => {
  const pages = range(3).map(() => range(40).map(() => "The small print goes on and on, and then on some more."));
  expect((await run(ORDER, { extract: { method: "model", model } }, pages)).failure).toContain("context holds");
});

it("stops on a wrong key", async () => {
  vi.stubEnv("OPENAI_API_KEY", "wrong");
  await expect(run(ORDER, { extract: { method: "model", model } })).rejects.toMatchObject({ fault: "denied" });
});
