import { expect, it, vi } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { inferSchema } from "@/lib/schema/infer-schema";
import { readHypotheses } from "./read-hypotheses";

const word = { text: "1,284.50", confidence: 1, x0: 0, y0: 0, x1: 0.1, y1: 0.1 };

/** The hypotheses when each of these one-page documents has `expected` wrong. `reread` gives their text in another reading. */
function hypotheses(pages, expected, read = {}, reread = () => word.text) {
  const errors = pages.map((page) => ({ field: "total", expected, document: { ...page, lines: [[word]] } }));
  const config = patchConfig(startingConfig(inferSchema([{ total: 1 }])), { read });
  const pagesOf = async (page, changed) => [changed ? { ...page, lines: [[{ ...word, text: reread() }]] } : page];
  return readHypotheses({ config, cells: errors, errors, pagesOf });
}
const proposed = async (...of) => (await hypotheses(...of)).map(({ patch }) => patch.read);
const three = (page) => [page, page, page];

it("proposes the reading that would change the pages whose labels are absent from their text", async () => {
  expect(await proposed(three({ readBy: "text-layer" }), 1234.5)).toEqual([{ reread: "pictures" }]);
  expect(await proposed(three({ readBy: "text-layer", scanned: true }), 1234.5)).toEqual([{ reread: "scans" }]);
  expect(await proposed(three({ readBy: "ocr" }), 1234.5)).toEqual([{ zoom: 1.5 }]);
  expect(await proposed(three({ readBy: "ocr" }), 1234.5, { refine: ["crop"], zoom: 2, language: "deu" })).toEqual([
    { ocr: "tesseract" },
  ]);
});

it("proposes nothing for values that were read, for rewritten dates, or for one odd document", async () => {
  expect(await proposed(three({ readBy: "ocr" }), 1284.5)).toEqual([]);
  expect(await proposed(three({ readBy: "ocr" }), "2024-03-29")).toEqual([]);
  expect(await proposed([{ readBy: "ocr" }], 1234.5)).toEqual([]);
});

it.each([
  ["1,234.50", true],
  ["1,284.60", false],
])("reads only three of many documents again to learn that they then say %s", async (text, helps) => {
  const reread = vi.fn(() => text);
  const [{ probe }] = await hypotheses(Array(20).fill({ readBy: "ocr" }), 1234.5, {}, reread);
  expect([await probe(), reread.mock.calls.length]).toEqual([helps, 3]);
});
