import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { writeDrawnPdf } from "@/test/drawn-pdf";
import { sheetOf } from "./sheet";
import { spanText } from "./span";
import { numberSpans } from "./value-spans";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-sheet-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function numbersOn(draw) {
  const file = await writeDrawnPdf(folder, draw);
  const sheet = sheetOf(await readDocument({ file, settings: readSettingsSchema.parse({}) }));
  return numberSpans(sheet).map((span) => spanText(sheet, span));
}

it("reads no number across a ruling line", async () => {
  const figures = (pen) => {
    pen.right("2", 98, 100);
    pen.text("150.00", 102, 100);
  };
  expect(await numbersOn(figures)).toContain("2 150.00");
  const ruled = await numbersOn((pen) => {
    figures(pen);
    pen.rule(100, 88, 100, 106);
  });
  expect(ruled).toEqual(["2", "150.00"]);
});

it("gives a currency sign to the figure that it stands before, unless signs follow their figures", async () => {
  const row = (texts) => (pen) => {
    for (const [at, x] of [100, 124, 170, 194].entries()) if (texts[at]) pen.text(texts[at], x, 100);
  };
  expect(await numbersOn(row(["14.00", "$", "28.00"]))).toEqual(["14.00", "$ 28.00"]);
  expect(await numbersOn(row(["14,00", "€", "28,00", "€"]))).toEqual(["14,00 €", "28,00 €"]);
  expect(await numbersOn(row(["14,00", "€", "2"]))).toEqual(["14,00 €", "2"]);
});
