import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { type Script, startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { createCompute } from "./compute";
import { runPipeline } from "./run-pipeline";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-agentic-"));
afterAll(() => rmSync(folder, { recursive: true }));
const file = await writeTextPdf(folder, [["Order 4417", "", "Total $1,200.00"], ["Either side may cancel."]]);

async function extractBy(method: string, names: string[], script: Script) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const schema = fromJsonSchema({
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  });
  const config = patchConfig(startingConfig(schema), { extract: { method, model: { name: "scripted" } } });
  const environment = {
    compute: createCompute(folder),
    models: server.models(),
    agent: { skillsFolder: "skills/document" },
  };
  return runPipeline({ fitted: { config, files: new Map() }, file, environment });
}

it("verifies fields by reading them twice", async () => {
  const { values, details } = await extractBy("verified", ["order", "total"], ({ images, last }) => {
    if (last.includes("read twice")) return { json: { verdicts: [{ number: 1, right: "A" }] } };
    return { json: images ? { order: "4417", total: "1200" } : { order: "44l7", total: "$1,200.00" } };
  });
  expect(values).toEqual({ order: "4417", total: "$1,200.00" });
  expect(details["/total"].confidence).toBeGreaterThan(details["/order"].confidence);
});

it("sends the agent after a field that is a question", async () => {
  const { values, details, cost } = await extractBy(
    "agentic",
    ["Who may cancel?"],
    [
      { toolCalls: [{ name: "search", arguments: { query: "cancel" } }] },
      { toolCalls: [{ name: "answer", arguments: { text: '{"Who may cancel?": "Both"}', regions: ["p2r1"] } }] },
    ],
  );
  expect(values).toEqual({ "Who may cancel?": "Both" });
  expect(details["/Who may cancel?"].page).toBe(2);
  expect(cost).toBeGreaterThan(0);
});

async function extractWith(properties: object, questions?: object) {
  const config = startingConfig(fromJsonSchema({ properties }));
  return runPipeline({
    fitted: { config, files: new Map() },
    file,
    questions,
    environment: { compute: createCompute(folder) },
  });
}

it("gives a transcript with no model", async () => {
  const { values } = await extractWith({ text: { "x-kind": "transcript" } });
  expect(values).toEqual({ text: "Order 4417\n\nTotal $1,200.00\n\nEither side may cancel." });
});

it("gives the best passage for a document's question with no model, and says that it is no answer", async () => {
  const properties = { question: { "x-kind": "question" }, answer: {} };
  const { values, details } = await extractWith(properties, { question: "Who may cancel?" });
  expect(values).toEqual({ question: "Who may cancel?", answer: "Either side may cancel." });
  expect(details["/answer"]).toMatchObject({
    page: 2,
    confidence: 0,
    flags: [expect.stringContaining("not an answer")],
  });
  expect((await extractWith(properties)).failure).toContain("none came with the document");
});
