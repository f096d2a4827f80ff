import { afterEach, expect, it, vi } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { pageText } from "@/lib/documents/page-text";
import { readDocument } from "@/lib/documents/read-document";
import { SCRIPTS } from "@/lib/documents/scripts";
import { unreadNotice } from "@/lib/documents/unread";
import { withoutFalseSpaces } from "./tesseract";
import { unreadScriptOf } from "./unread-script";

/** Generated scans, in a font that the letter network was not trained on. */
const read = (name: string) =>
  readDocument({ file: { hash: "", path: `test/files/${name}.jpg` }, settings: readSettingsSchema.parse({}) });

afterEach(() => vi.restoreAllMocks());

it("reads accents, other European letters and currency signs with no setting", async () => {
  expect(pageText((await read("accents"))[0]).split("\n")).toEqual([
    "Rechnung für Jürgen Weiß, Hafenstraße 3, Lübeck",
    "Le garçon a payé 12,50 € à la crèche",
    "El señor Núñez llegó de São Paulo",
    "Michał Wałęsa, Dvořák, Søren Håkansson",
  ]);
});

it("finds the one accent on a page of English, and takes no speck for another", async () => {
  expect(pageText((await read("one-accent"))[0]).split("\n")).toEqual([
    "Please send the signed order to Anna Müller",
    "before the end of the month, with a deposit",
    "of £250.00 and the original delivery note",
  ]);
});

it("refuses a scan in a script that it cannot read, and says what to install", async () => {
  await expect(read("cyrillic")).rejects.toThrow(/Cyrillic writing.*npm install @tesseract.js-data\/rus/);
});

it("marks the words in such a script on a page that is mostly in another", async () => {
  const pages = await read("some-greek");
  const lines = pageText(pages[0]).split("\n");
  expect(lines[0]).toBe("Invoice number 48213 for the garden centre");
  expect(lines.at(-1)).toMatch(/^[\ufffd ]+$/);
  expect(unreadNotice(pages)).toMatch(/Page 1 has Greek writing.*data\/ell/);
});

it("never gives Traditional Chinese as Simplified, which it still reads", async () => {
  await expect(read("traditional")).rejects.toThrow(/Traditional Chinese writing.*data\/chi_tra/);
  const pages = await read("some-traditional");
  expect(pageText(pages[0]).split("\n").slice(2)).toEqual([
    expect.stringContaining("Total amount due"),
    "\ufffd",
    "\ufffd",
  ]);
  expect(unreadNotice(pages)).toMatch(/Page 1 has Traditional Chinese writing/);
  expect(pageText((await read("simplified"))[0])).toContain("买受人：上海电脑设备股份有限公司");
});

it("joins the Chinese that Tesseract cuts into words, but not across a gap", () => {
  const word = (text, x0, x1, doubts) => ({ text, x0, x1, y0: 0, y1: 20, confidence: 0.9, doubts });
  const line = [word("有", 0, 20), word("限公司", 22, 82, [1]), word("總計", 110, 150), word("500", 155, 190)];
  expect(withoutFalseSpaces(line)).toEqual([word("有限公司", 0, 82, [2]), line[2], line[3]]);
});

it("takes writing that looks Greek for English if it spells English words", () => {
  const lookingGreek = (text: string) =>
    [...text].map((letter) => ({
      blank: 0,
      space: 0,
      options: [{ text: letter, chance: 0.9 }],
      classes: [{ text: "Greek", chance: 0.9 }],
    }));
  expect(unreadScriptOf(["EduCatIOnAl", "NaMeOrStation", "SIGnATuRE"].map(lookingGreek))).toBeUndefined();
  expect(unreadScriptOf(["TIMOAOFIO", "NapoxnYnnpeoiwv"].map(lookingGreek))?.script).toBe("Greek");
});

it("hands such a script to Tesseract where a language for it is installed", async () => {
  // English stands in for Russian, which is not among DocTune's own packages.
  vi.spyOn(SCRIPTS, "Cyrillic", "get").mockReturnValue(["eng"]);
  const [page] = await read("cyrillic");
  expect(page.unread).toBeUndefined();
  expect(pageText(page)).toMatch(/^[^\ufffd]{60,}$/);
});
