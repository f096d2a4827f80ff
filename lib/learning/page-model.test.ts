import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { readDocument } from "@/lib/documents/read-document";
import { writeDrawnPdf } from "@/test/drawn-pdf";
import { numberSpans } from "./spans/number-spans";
import { spanText } from "./spans/span";
import { tokenize } from "./spans/tokenized-doc";
import { cellsAt, placeRows, printedText } from "./tables/cells";
import { gridOf } from "./tables/grid";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-doc-"));
afterAll(() => rmSync(folder, { recursive: true }));

const read = async (draw) =>
  readDocument({ file: await writeDrawnPdf(folder, draw), settings: readSettingsSchema.parse({}) });

async function numbersOn(draw) {
  const doc = tokenize(await read(draw));
  return numberSpans(doc).map((span) => spanText(doc, span));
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

it("offers no cell of a table that crosses a ruling line, though text may be underlined", async () => {
  async function cells(...rules) {
    const grid = gridOf(
      await read((pen) => {
        pen.text("Rope", 100, 100);
        pen.text("Blue", 140, 100);
        pen.text("Anchor", 100, 112);
        for (const rule of rules) pen.rule(...rule);
      }),
    );
    return cellsAt(grid, placeRows(grid, [grid.lines[0]])[0], "text").map(printedText);
  }
  expect(await cells([100, 102, 121, 102])).toEqual(expect.arrayContaining(["Rope Blue", "Rope\nAnchor"]));
  expect(await cells([90, 103, 180, 103], [135, 90, 135, 116])).toEqual(["Rope", "Blue", "Anchor"]);
});
