import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { writeTextPdf } from "@/test/text-pdf";
import { keepsClearLetters } from "./doubts";
import { keepToScript } from "./keep-to-script";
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

it("puts back a faint decimal point that the recognizer glimpsed, and doubts it", () => {
  const read = (text, chance) => {
    const letters = [...text].map((letter) => ({ text: letter, chance: 0.99, others: [] }));
    letters[1].others = [{ text: `${text[1]}.`, chance }];
    const gaps = letters.map((_, index) => [Infinity, -9, 3][index] ?? -9);
    return spell(letters, gaps).map((word) => [word.text, word.confidence]);
  };
  expect(read("1008", 0.1)).toEqual([["10.08", 0.1]]);
  expect(read("1008", 0.01).map(([text]) => text)).toEqual(["10", "08"]);
  expect(read("10080", 0.1).map(([text]) => text)).toEqual(["10", "080"]);
});

it("takes a doubtful O at the end of a number for a zero", () => {
  const doubtful = { chance: 0.8, others: [{ text: "0", chance: 0.15 }] };
  expect(spelled("475OO", { 3: doubtful, 4: doubtful })[0]).toBe("47500");
  expect(spelled("12OZ", { 2: doubtful })[0]).toBe("12OZ");
});

it("is as sure of a mark as of its wide and plain forms together", () => {
  const letters = [{ text: "，", chance: 0.5, others: [{ text: ",", chance: 0.45 }] }];
  keepToScript(letters);
  expect(letters).toEqual([{ text: ",", chance: 0.95, others: [] }]);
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
