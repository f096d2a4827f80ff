import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { range } from "es-toolkit";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { briefSchema } from "@/lib/optimizer/brief";
import { assignFolds } from "@/lib/optimizer/folds";
import { Tuning } from "@/lib/optimizer/tuning";
import { createCompute } from "@/lib/pipeline/compute";
import { withReuse } from "@/lib/pipeline/reuse";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { type Script, startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { search } from "./search";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-strategies-"));
afterAll(() => rmSync(folder, { recursive: true }));
const compute = withReuse(createCompute(folder));
const files = await Promise.all(range(6).map((index) => writeTextPdf(folder, [[`Order A${4000 + index}`]])));
const orderIn = (text: string) => /A\d{4}/.exec(text)?.[0];

async function searchWith({ properties, truthOf, start = {}, script, compute: own = compute }) {
  const server = await startModelServer(script as Script);
  onTestFinished(server.close);
  const schema = fromJsonSchema({ properties });
  const labelled = files.map((file, index) => ({ id: String(index), segment: null, file, truth: truthOf(index) }));
  const tuning = await Tuning.open({
    // The labels here are constants, which a rule would give.
    brief: briefSchema.parse({
      iterations: 16,
      models: ["scripted"],
      editable: ["reading", "learning", "prompts", "models"],
    }),
    schema,
    documents: assignFolds(labelled, 1),
    environment: { compute: own, models: server.models(), agent: { skillsFolder: "skills/document" } },
    start: patchConfig(startingConfig(schema), start),
  });
  await search(tuning);
  return { ...tuning.best.iteration.config, accuracy: tuning.best.measurement.summary.accuracy, ...server };
}

it("learns from the labels even when names alone get every value right", async () => {
  const { extract, accuracy } = await searchWith({
    properties: { order: { type: "string" } },
    truthOf: (index) => ({ order: `A${4000 + index}` }),
    script: () => ({ json: {} }),
  });
  expect([extract.method, accuracy]).toEqual(["learned", 1]);
});

/** A value that is printed nowhere, and that a plain call gets wrong. */
const stamped = {
  properties: { stamp: { type: "string" } },
  truthOf: () => ({ stamp: "Paid" }),
  start: { extract: { method: "model", model: { name: "scripted" } } },
};
const agentAnswering = (json: object, { last }) => ({
  toolCalls: [
    last.includes("p1r1")
      ? { name: "answer", arguments: { text: JSON.stringify(json), regions: ["p1r1"] } }
      : { name: "read_pages", arguments: { pages: [1] } },
  ],
});

it("picks verified reading for a field that only the image alone shows rightly", async () => {
  const { extract, accuracy } = await searchWith({
    ...stamped,
    script: ({ images, text, last }) => {
      if (last.includes("read twice")) return { json: { verdicts: [{ number: 1, right: "A" }] } };
      return { json: { stamp: images && !orderIn(text) ? "Paid" : "Void" } };
    },
  });
  expect([extract.fields.stamp.method, accuracy]).toEqual(["verified", 1]);
});

it("picks the document agent for a field that only it gets right", async () => {
  const { extract, accuracy } = await searchWith({
    ...stamped,
    script: (request) =>
      request.body.tools ? agentAnswering({ stamp: "Paid" }, request) : { json: { stamp: "Void" } },
  });
  expect([extract.fields.stamp.method, accuracy]).toEqual(["agentic", 1]);
});

it("answers each document's own questions with a model, which never sees the answers", async () => {
  const question = { "x-kind": "question" };
  const { extract, accuracy, requests } = await searchWith({
    properties: { asked: { items: { properties: { question, answer: { type: "string" } } } } },
    truthOf: (index) => ({
      asked: [
        { question: `What is order ${index}, in secret?`, answer: `secret-A${4000 + index}` },
        { question: "Who signed it?", answer: null },
      ],
    }),
    script: ({ text }) => ({ json: { answer: text.includes("in secret?") ? `secret-${orderIn(text)}` : null } }),
  });
  expect([extract.fields.asked.method, accuracy]).toEqual(["model", 1]);
  expect(requests.filter(({ text }) => text.includes("secret-"))).toEqual([]);
});

it("refines OCR for the one field that it mends", async () => {
  const isRefined = (read) => read.refine.length > 0;
  const word = { text: "smudge", confidence: 0.5, x0: 0, y0: 0, x1: 0.1, y1: 0.1 };
  const standIns = {
    read: async ({ settings }) => [
      { readBy: "ocr", lines: [[isRefined(settings) ? { ...word, text: "total" } : word]] },
    ],
    async findTargets(job) {
      const { outline, found } = await compute.findTargets(job);
      const readAs = ({ target }) => (isRefined(job.read) === (target.path === "total") ? target.path : "smudge");
      return { outline, found: found.map((each, at) => ({ ...each, value: readAs(job.targets[at]) })) };
    },
  };
  const { read, extract, accuracy } = await searchWith({
    properties: { total: { type: "string" }, shop: { type: "string" } },
    truthOf: () => ({ total: "total", shop: "shop" }),
    script: [],
    compute: new Proxy(compute, { get: (all, name) => standIns[name] ?? all[name] }),
  });
  expect([read.refine, extract.fields, accuracy]).toEqual([[], { total: { refine: ["crop", "zoom"] } }, 1]);
});
