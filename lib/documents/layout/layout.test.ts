import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { grayscale, PDFDocument } from "@cantoo/pdf-lib";
import { range, zip } from "es-toolkit";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import { afterAll, describe, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { bestHits, searchPages } from "@/lib/documents/search/search-pages";
import { writeDrawnPdf } from "@/test/drawn-pdf";
import { writeTextPdf } from "@/test/text-pdf";
import { layOutDocument, readMarkdown } from "./lay-out";
import { markdownOf } from "./markdown";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-layout-"));
afterAll(() => rmSync(folder, { recursive: true }));

const layOut = async (...pages: string[][]) =>
  layOutDocument({ file: await writeTextPdf(folder, pages), settings: readSettingsSchema.parse({}) });
const markdown = async (...pages: string[][]) => markdownOf(await layOut(...pages)).trim();

describe("Markdown", () => {
  it("reads two columns one after the other, and mends words broken over lines", async () => {
    const left = [
      "The harbour was rebuilt after the winter storms, and de-",
      "liveries began again in spring, when the long and well-",
      "known quay was opened to the ships of every nation",
      "that had waited.",
    ];
    const right = [
      "Trade grew for a decade until the railway came along",
      "and took the timber and the grain overland instead, and",
      "left the warehouses empty for a generation or more and",
      "the cranes idle.",
    ];
    const text = await markdown(zip(left, right).map((line) => line.join("\t\t")));
    expect(text.split("\n\n")).toEqual([
      left.join(" ").replace("de- ", "de").replace("well- ", "well-"),
      right.join(" "),
    ]);
  });

  it("follows ruled lines: a cell over two rows, text over two lines, and cells that nearly touch", async () => {
    const pdf = await PDFDocument.create();
    const page = pdf.addPage([612, 792]);
    const cell = (column: number, row: number, text: string, rows = 1) => {
      const [x, top] = [60 + 70 * column, 700 - 30 * row];
      page.drawRectangle({
        x,
        y: top - 30 * rows,
        width: 70,
        height: 30 * rows,
        borderWidth: 0.5,
        borderColor: grayscale(0),
      });
      page.drawText(text, { x: x + 3, y: top - 15 * rows + 3, size: 9, lineHeight: 10 });
    };
    page.drawText("Prices this year", { x: 60, y: 720, size: 9 });
    for (const [column, text] of ["Room", "Item", "Price"].entries()) cell(column, 0, text);
    cell(0, 1, "Study", 2);
    cell(1, 1, "Lamp with a\ngreen shade");
    cell(2, 1, "40.00");
    cell(1, 2, "Desk of old oak");
    cell(2, 2, "310.00");
    const file = { hash: "", path: path.join(folder, "ruled.pdf") };
    writeFileSync(file.path, await pdf.save());
    expect((await readMarkdown({ file, settings: readSettingsSchema.parse({}) })).trim().split("\n")).toEqual([
      "Prices this year",
      "",
      "| Room | Item | Price |",
      "| --- | --- | --- |",
      "| Study | Lamp with a green shade | 40.00 |",
      "|  | Desk of old oak | 310.00 |",
    ]);
  });

  it("finds a table with an empty cell between paragraphs", async () => {
    const text = await markdown([
      "Ordered today.",
      "",
      "Item\tCount\tPrice",
      "Lamp\t2\t40.00",
      "Delivery\t\t9.50",
      "Desk | oak\t1\t310.00",
      "",
      "Thank you.",
    ]);
    expect(text).toBe(
      "Ordered today.\n\n| Item | Count | Price |\n| --- | --- | --- |\n| Lamp | 2 | 40.00 |\n| Delivery |  | 9.50 |\n| Desk \\| oak | 1 | 310.00 |\n\nThank you.",
    );
  });

  it("keeps a table's last column though the lines above stop short of it", async () => {
    const prose = range(14).map((line) => `Small print of the usual kind, in clause ${line} of all`);
    const text = await markdown([...prose, "Item\tDays\tAmount", "Lamp\tMon\t10", "Desk\tTue\t20", "Sofa\tWed\t30"]);
    expect(text).toContain("| Desk | Tue | 20 |");
  });

  it("writes a running header once and no page numbers", async () => {
    const page = (number: number) => [
      "Annual report",
      "",
      "",
      "",
      `Body ${number}.`,
      ...Array(56).fill(""),
      `Page ${number} of 2`,
    ];
    expect(await markdown(page(1), page(2))).toBe("Annual report\n\nBody 1.\n\nBody 2.");
  });

  it("keeps a document's own tags and links as text", async () => {
    expect(await markdown(["<img src=x> ![a](http://example.com) 2 < 3"])).toBe(
      "\\<img src=x> ![a]\\(http://example.com) 2 < 3",
    );
  });

  it.each([
    "- 250.00",
    "+ 18.00",
    "1999. was the year",
    "---",
    "___",
    "~~~",
    "[ref]: http://example.com",
    "&lt;b&gt; &amp; ~~kept~~ **both** __of__ `them`",
    "# 12 > 3",
  ])("renders %s as it is printed", async (printed) => {
    expect(renderToStaticMarkup(createElement(Markdown, {}, await markdown([printed])))).toBe(
      renderToStaticMarkup(createElement("p", {}, printed)),
    );
  });

  it("marks what is struck out", async () => {
    const file = await writeDrawnPdf(folder, (pen) => {
      pen.text("Total", 50, 100);
      pen.text("USD 90.00", 74, 100);
      pen.text("75.00", 122, 100);
      pen.rule(73, 97, 119, 97);
    });
    expect((await readMarkdown({ file, settings: readSettingsSchema.parse({}) })).trim()).toBe(
      "Total ~~USD 90.00~~ 75.00",
    );
  });
});

describe("search", async () => {
  const topics = [
    "Contents",
    "Preface",
    "Charging the batteries takes two hours",
    "Write to help@example.com",
    "The warranty lasts a year",
    "Index",
  ];
  const pages = await layOut(...range(6).map((at) => [topics[at], "More words", "", at > 1 ? String(at - 1) : ""]));
  const best = (query: string) => bestHits(searchPages({ pages, query }), 2).pages;

  it.each([
    ["How long does a battery charge?", 3],
    ["waranty", 5],
    ["What is on the last page?", 6],
  ])("finds %s", (query, page) => expect(best(query)[0]).toBe(page));

  it("takes a page number both as printed and as counted", () =>
    expect(best("What is on page 3?").sort()).toEqual([3, 5]));
  it("finds nothing where nothing matches", () => expect(best("zebra")).toEqual([]));
});
