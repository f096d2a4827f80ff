import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { range } from "es-toolkit";
import { afterAll, onTestFinished } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { type ConfigPatch, patchConfig } from "@/lib/config/patch";
import type { DocumentFile } from "@/lib/documents/page";
import { createCompute } from "@/lib/pipeline/compute";
import type { Environment, Labelled } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { type Script, startModelServer } from "./model-server";
import { writeTextPdf } from "./text-pdf";

/* A two-page order, and a pipeline that reads it with a scripted model. */

export const folder = mkdtempSync(path.join(tmpdir(), "doctune-models-"));
afterAll(() => rmSync(folder, { recursive: true }));
export const compute = createCompute(folder);

export const text = { type: "string" };
export const object = (properties: object) => ({ type: "object", properties });
export const ORDER = object({
  buyer: object({ name: text }),
  date: text,
  total: { type: "number" },
  items: { type: "array", items: object({ item: text, days: text, amount: { type: "number" } }) },
});
export const ITEMS = [
  { item: "Lamp", days: "MT-----", amount: 1000 },
  { item: "Desk", days: "----FSS", amount: 200 },
  { item: "Sofa", days: "M------", amount: 34.5 },
];
export const TRUTH = { buyer: { name: "Nordlicht GmbH" }, date: "2024-03-29", total: 1234.5, items: ITEMS };
const filler = (from: number) => range(from, from + 12).map((line) => `Small print, clause ${"x".repeat(line)}`);
export const order = await writeTextPdf(folder, [
  ["Buyer: Nordlicht GmbH", "Date: 29 March 2024", ...filler(1), "Item\tDays\tAmount"].concat(
    ITEMS.map((row) => Object.values(row).join("\t")),
  ),
  [...filler(13), "Total $1,234.50", "Prints {FIELDS} as text"],
]);

export const byModel = (model = {}, rest = {}) => ({
  extract: { method: "model", model: { name: "scripted", ...model }, ...rest },
});

export async function setUp(
  script: Script,
  options: { schema?: object; documents?: Labelled[] } & Partial<Environment> = {},
) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const environment = { compute, models: server.models(), ...options };
  const start = startingConfig(fromJsonSchema(options.schema ?? ORDER));
  const fit = (patch: ConfigPatch) =>
    fitConfig({ config: patchConfig(start, patch), documents: options.documents ?? [], environment });
  const run = async (patch: ConfigPatch, file: DocumentFile = order) =>
    runPipeline({ fitted: await fit(patch), file, environment });
  return { requests: server.requests, run, fit };
}
