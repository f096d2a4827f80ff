import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openPdf } from "@/lib/documents/open-pdf";
import { checkLabel } from "@/lib/schema/check-label";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { generateSample } from "./generate-sample";
import { SAMPLE_JSON_SCHEMA } from "./sample-schema";
import { writeSample } from "./write-sample";

async function generate(options) {
  const documents = [];
  for await (const document of generateSample(options)) documents.push(document);
  return documents;
}

async function wordsOf(bytes) {
  const pdf = await openPdf(bytes);
  const pages = await Promise.all(Array.from({ length: pdf.pages }, (_, at) => pdf.openPage(at + 1)));
  return JSON.stringify(pages.map((page) => page.textLayer()));
}

it("gives the same bytes for the same seed", async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => generate({ documents: 3, scans: 1, seed })));
  expect(again.map(({ bytes }, at) => Buffer.compare(bytes, first[at].bytes))).toEqual([0, 0, 0]);
  expect(other[0].label).not.toEqual(first[0].label);
});

it("prints what its labels say, marked as synthetic, and leaves scans without text", async () => {
  const documents = await generate({ documents: 13, scans: 1 });
  expect(await wordsOf(documents.pop().bytes)).not.toContain("Synthetic");
  expect(new Set(documents.map(({ segment }) => segment)).size).toBe(6);
  for (const { bytes, label } of documents) {
    expect(checkLabel(fromJsonSchema(SAMPLE_JSON_SCHEMA), label)).toEqual([]);
    const words = await wordsOf(bytes);
    const codes = label.line_items.flatMap(({ code }) => code ?? []);
    for (const text of ["Synthetic", label.invoice_number, ...codes]) expect(words).toContain(text);
  }
});

it("writes a schema, an eval folder and a test folder", async () => {
  const folder = await mkdtemp(join(tmpdir(), "sample-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeSample(folder, { documents: 2 });
  expect(await readdir(folder)).toEqual(["eval", "schema.json", "test"]);
  expect(await readdir(join(folder, "test"))).toEqual(["invoice-002.json", "invoice-002.pdf"]);
});
