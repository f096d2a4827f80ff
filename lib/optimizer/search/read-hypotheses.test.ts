import { expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { inferSchema } from "@/lib/schema/infer-schema";
import { readHypotheses } from "./read-hypotheses";

const word = { text: "1,284.50", confidence: 1, x0: 0, y0: 0, x1: 0.1, y1: 0.1 };

/** What is proposed when each of these one-page documents has `expected` wrong. */
async function proposed(pages, expected, read = {}) {
  const errors = pages.map((page) => ({ field: "total", expected, document: { ...page, lines: [[word]] } }));
  const config = patchConfig(startingConfig(inferSchema([{ total: 1 }])), { read });
  return (await readHypotheses({ config, errors, pagesOf: async (page) => [page] })).map(({ patch }) => patch.read);
}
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
