import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { writeTextPdf } from "@/test/text-pdf";
import { keepsClearLetters } from "./doubts";
import { spell } from "./spell";

/** One word, read clearly but for what `unsure` says of the letters at some indexes. */
function spelled(text, unsure = {}) {
  const letters = [...text].map((letter, index) => ({ text: letter, chance: 0.99, others: [], ...unsure[index] }));
  const [word] = spell(letters, [Infinity, ...letters.slice(1).map(() => -9)]);
  return [word.text, word.doubts];
}

it("lets the word list choose a letter only where the recognizer was in doubt", () => {
  expect(spelled("Carpentar", { 7: { chance: 0.6, others: [{ text: "e", chance: 0.4 }] } })).toEqual([
    "Carpenter",
    [7],
  ]);
  expect(spelled("Carpentar", { 7: { chance: 0.96, others: [{ text: "e", chance: 0.04 }] } })).toEqual([
    "Carpentar",
    [],
  ]);
});

it("doubts the neighbours of a letter that may have been dropped, or that was left out", () => {
  expect(spelled("Xqzv", { 1: { others: [{ text: "qi", chance: 0.2 }] } })).toEqual(["Xqzv", [1, 2]]);
  expect(spelled("pay.ment", { 3: { chance: 0.6, others: [{ text: "", chance: 0.4 }] } })).toEqual(["payment", [2, 3]]);
});

it("accepts a second reading only if it keeps the letters that were clear", () => {
  const first = [{ text: "Hanscn", confidence: 0.5, doubts: [4] }];
  expect(keepsClearLetters(first, [{ text: "Hansen" }])).toBe(true);
  expect(keepsClearLetters(first, [{ text: "Jansen" }])).toBe(false);
});

it.each(["paddle", "tesseract"])("doubts hardly a letter of clean print, with %s", async (ocr) => {
  const lines = ["Please send the signed order to Anna Lindqvist", "before the end of March, with a deposit of 250.00"];
  const file = await writeTextPdf(await mkdtemp(join(tmpdir(), "doctune-")), [lines]);
  const [page] = await readDocument({ file, settings: readSettingsSchema.parse({ ocr, reread: "all" }) });
  const words = page.lines.flat();
  expect(words.length).toBe(18);
  expect(words.flatMap((word) => word.doubts ?? []).length).toBeLessThan(3);
});
