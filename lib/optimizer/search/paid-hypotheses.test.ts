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
import { startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { search } from "./search";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-paid-"));
afterAll(() => rmSync(folder, { recursive: true }));
const compute = withReuse(createCompute(folder));
const schema = fromJsonSchema({ type: "object", properties: { order: { type: "string" }, code: { type: "string" } } });

/** Of two codes that look alike, the right one is that whose digits add up to ten, which no layout gives away. */
const addsUp = (code: string) => [...code.slice(2)].reduce((sum, digit) => sum + Number(digit), 0) === 10;
const labelled = await Promise.all(
  range(15).map(async (index) => {
    const [a, b] = [1 + (index % 5), 1 + Math.floor(index / 5)];
    const codes = [`K-${a}${b}${10 - a - b}`, `K-${b}${a}${9 - a - b}`];
    const truth = { order: `A${4000 + index}`, code: codes[0] };
    const shown = (index * index + (index >> 2)) % 2 ? codes : codes.toReversed();
    const smallPrint = range(55).map(() => "The usual terms of sale apply to this order, as they do to every other.");
    const file = await writeTextPdf(folder, [
      [`Order: ${truth.order}`, ...shown.map((code) => `Code: ${code}`)],
      smallPrint,
      smallPrint,
    ]);
    return { id: String(index), segment: null, file, truth };
  }),
);
const documents = assignFolds(labelled, 1);

async function searchWith(brief: object) {
  const server = await startModelServer(({ last }) => ({
    json: { order: /A\d{4}/.exec(last)?.[0] ?? null, code: last.match(/K-\d+/g)?.find(addsUp) ?? null },
  }));
  onTestFinished(server.close);
  const environment = { compute, models: server.models() };
  const tuning = await Tuning.open({
    brief: briefSchema.parse(brief),
    schema,
    documents,
    environment,
    start: startingConfig(schema),
  });
  await search(tuning);
  return { ...tuning.best, requests: server.requests };
}

it("calls no model unless the brief allows one", async () => {
  const { measurement, requests } = await searchWith({ iterations: 4 });
  expect(requests).toEqual([]);
  expect(measurement.summary.accuracy).toBeLessThanOrEqual(0.95);
});

it("sets a cascade's threshold under the cost ceiling, where the model alone would pass it", async () => {
  const { iteration, measurement, requests } = await searchWith({
    iterations: 8,
    models: ["scripted"],
    costPerPage: 0.0002,
  });
  expect(iteration.config.extract).toMatchObject({ method: "cascade", model: { name: "scripted" } });
  expect(measurement.summary.accuracy).toBeGreaterThan(0.95);
  expect(measurement.costPerPage).toBeLessThan(0.0002);
  expect(requests.filter(({ text }) => text.includes("[Page 3]"))).toEqual([]);
});

it("turns the declared settings of an outside pipeline, within their bounds", async () => {
  const server = await startModelServer([]);
  onTestFinished(server.close);
  const depths: number[] = [];
  const pipeline = () => async (request: object) => {
    const { input, settings } = request as { input: { text: string }; settings: { depth: number; reader: string } };
    depths.push(settings.depth);
    const code = settings.depth > 6 ? input.text.match(/K-\d+/g)?.find(addsUp) : null;
    const order = settings.reader === "careful" ? /A\d{4}/.exec(input.text)?.[0] : null;
    return { output: { order: order ?? null, code: code ?? null }, confidence: {}, cost: 0.001, milliseconds: 1 };
  };
  const settings = { depth: { value: 2, min: 1, max: 8 }, reader: { value: "fast", choices: ["fast", "careful"] } };
  const start = patchConfig(startingConfig(schema), { outside: { pipeline: "ours", send: "text", settings } });
  const environment = { compute, models: { ...server.models(), pipeline } };
  const tuning = await Tuning.open({ brief: briefSchema.parse({}), schema, documents, environment, start });
  await search(tuning);
  expect(tuning.best.iteration.config.outside?.settings).toMatchObject({
    depth: { value: 8 },
    reader: { value: "careful" },
  });
  expect(depths.every((depth) => depth >= 1 && depth <= 8)).toBe(true);
});
