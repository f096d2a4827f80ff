import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { phrasesOn } from "@/lib/documents/phrases";
import { readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { writeDrawnPdf } from "@/test/drawn-pdf";
import { layOutDocument } from "./lay-out";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-tables-"));
afterAll(() => rmSync(folder, { recursive: true }));
const settings = readSettingsSchema.parse({});

const regionsIn = async (file) => (await layOutDocument({ file, settings }))[0].regions;
const regions = async (draw) => regionsIn(await writeDrawnPdf(folder, draw));
const rowsIn = (found) => found.flatMap(({ cells }) => (cells ? [cells.map((row) => row.join("|"))] : []));
const tables = async (draw) => rowsIn(await regions(draw));

/** Rows of a caption and figures that end at `rights`. A `$` is set at the left of its column, by the figure before. */
function statement(pen, top, rows, rights = [400, 460, 520]) {
  for (const [at, row] of rows.entries()) {
    const [caption, ...figures] = row.split("|");
    pen.text(caption, 50, top + 12 * at);
    for (const [column, figure] of figures.entries()) {
      if (figure.startsWith("$ ")) pen.text("$", rights[column] - 56, top + 12 * at);
      pen.right(figure.replace("$ ", ""), rights[column], top + 12 * at);
    }
  }
}

/** A framed table with rules between its columns, and one under its headings. */
function framed(pen, edges, top, rows) {
  const [left, right, bottom] = [edges[0], edges.at(-1), top + 14 * rows.length + 2];
  for (const x of edges) pen.rule(x, top, x, bottom);
  for (const y of [top, top + 14, bottom]) pen.rule(left, y, right, y);
  for (const [at, row] of rows.entries())
    for (const [column, text] of row.split("|").entries()) pen.text(text, edges[column] + 3, top + 10 + 14 * at);
}

describe("a financial statement", () => {
  const body = [
    "Ticket sales|$ 4,120|$ 3,905|$ 12,877",
    "Refunds|(310)|—|(95)",
    "Net takings|$ 3,810|$ 3,905|$ 12,782",
  ];

  it("keeps each currency sign with its own figure", async () => {
    const rows = ["In thousands|2031|2030|2029", ...body];
    expect(await tables((pen) => statement(pen, 100, rows))).toEqual([rows]);
  });

  it("joins wrapped headings, and keeps one over several columns in a row of its own", async () => {
    const found = await tables((pen) => {
      pen.text("Season ended in June", 420, 73);
      pen.rule(410, 77, 520, 77);
      statement(pen, 88, ["|Booked|Paid at|Paid by", "In thousands|ahead|the door|members", "Concerts:", ...body]);
    });
    expect(found).toEqual([
      [
        "||Season ended in June|",
        "In thousands|Booked ahead|Paid at the door|Paid by members",
        "Concerts:|||",
        ...body,
      ],
    ]);
  });

  it("joins a long caption to the figures on its last line, and leaves a section's title alone", async () => {
    const rows = [
      "Item|2031|2030",
      "Rent|12|11",
      "Other costs",
      "Repairs to the roof and",
      "the west tower|40|7",
      "Tax|3|2",
    ];
    expect(await tables((pen) => statement(pen, 100, rows))).toEqual([
      ["Item|2031|2030", "Rent|12|11", "Other costs||", "Repairs to the roof and the west tower|40|7", "Tax|3|2"],
    ]);
  });

  it("parts two tables with the same columns, and keeps the sentence between them out of both", async () => {
    const rows = ["In thousands|2031|2030|2029", ...body];
    const found = await regions((pen) => {
      statement(pen, 100, rows);
      pen.text("The summer festival is shown apart:", 50, 154);
      statement(pen, 172, rows);
    });
    expect(found.map(({ type }) => type)).toEqual(["table", "text", "table"]);
    expect(rowsIn(found)).toEqual([rows, rows]);
  });

  it("takes a row of dots for a gap", async () => {
    const found = await tables((pen) => {
      for (const [at, [caption, figure]] of [
        ["Cash", "120"],
        ["Bank", "455"],
        ["Debt", "610"],
      ].entries())
        pen.text(`${caption} ${". ".repeat(12)}${figure}`, 50, 100 + 12 * at);
    });
    expect(found).toEqual([["Cash|120", "Bank|455", "Debt|610"]]);
  });
});

it("keeps a receipt's amounts beside their captions", async () => {
  const found = await tables((pen) => {
    for (const [at, line] of ["Till 4", "Served by Ana", "Rope, ten metres"].entries())
      pen.text(line, 50, 100 + 14 * at);
    const totals = [
      ["Subtotal", "8.00"],
      ["Rounding", "0.05"],
      ["Paid in cash", "10.00"],
    ];
    for (const [at, [caption, amount]] of totals.entries()) {
      pen.right(caption, 130, 142 + 14 * at);
      pen.right(amount, 230, 142 + 14 * at);
    }
    for (const [at, line] of ["Items: 1", "Keep this slip", "No returns"].entries()) pen.text(line, 50, 184 + 14 * at);
    for (const y of [58, 72, 86]) pen.right("Copy", 230, y);
  });
  expect(found.flat()).toEqual(expect.arrayContaining(["Subtotal|8.00", "Rounding|0.05", "Paid in cash|10.00"]));
});

describe("a table with rules between its columns only", () => {
  const rows = ["Holder|Shares|Votes", "Harbour Trust|1,200|40", "Town council|900|30", "Staff|450|15"];

  it("stays apart from the chart beside it, under its own title", async () => {
    const found = await regions((pen) => {
      pen.text("Shares by region", 50, 92);
      for (const [at, label] of ["North 61%", "South 27%", "Abroad 12%"].entries())
        pen.text(label, 60 + 30 * at, 124 + 14 * at);
      pen.text("Largest holders", 320, 92);
      framed(pen, [320, 420, 480, 540], 100, rows);
    });
    expect(rowsIn(found)).toEqual([rows]);
    expect(found[found.findIndex(({ cells }) => cells) - 1].text).toContain("Largest holders");
  });

  it("keeps figures on their own lines where a rule runs under some columns only", async () => {
    const found = await tables((pen) => {
      framed(pen, [320, 420, 480, 540], 100, rows);
      pen.rule(480, 128, 540, 128);
    });
    expect(found).toEqual([rows]);
  });

  it("is found in a scan, whose rules part its phrases too", async () => {
    const tight = ["Harbour Trust|1,200|40", "Harbour Trust|3,400|30", "Harbour Trust|5,600|15"];
    const drawn = await writeDrawnPdf(folder, (pen) =>
      framed(pen, [100, 163, 192, 230], 100, ["Holder|Held|Votes", ...tight]),
    );
    const file = { hash: "", path: path.join(folder, "scan.jpg") };
    writeFileSync(
      file.path,
      (await renderPage({ file: drawn, page: 1, dpi: 300, region: { x0: 0.1, y0: 0.1, x1: 0.6, y1: 0.25 } })).bytes,
    );
    const [page] = await readDocument({ file, settings });
    expect(page.rules.filter((rule) => rule.x0 === rule.x1)).toHaveLength(4);
    expect(phrasesOn(page).map((line) => line.length)).toEqual([3, 3, 3, 3]);
    expect(rowsIn(await regionsIn(file))).toEqual([["Holder|Held|Votes", ...tight]]);
  });
});

it("keeps a wrapped caption whole beside the rule over its sum, and past a colon in brackets", async () => {
  const found = await tables((pen) => {
    statement(pen, 100, [
      "|2024|2023",
      "Rents received|410|395",
      "Grants received|90|85",
      "Income available for",
      "Distribution|500|480",
      "Paid to members (last year:",
      "12 members)|300|280",
    ]);
    for (const right of [400, 460]) pen.rule(right - 30, 139, right, 139);
  });
  expect(found[0].slice(3)).toEqual([
    "Income available for Distribution|500|480",
    "Paid to members (last year: 12 members)|300|280",
  ]);
});

it("takes bars over an axis for a chart", async () => {
  const found = await regions((pen) => {
    for (const [at, bar] of ["North|38%", "South|27%", "East|16%", "West|4%"].entries()) {
      const [name, share] = bar.split("|");
      pen.right(name, 140, 100 + 14 * at);
      pen.text(share, 150 + 8 * Number.parseInt(share, 10), 100 + 14 * at);
    }
    for (const tick of [0, 10, 20, 30, 40]) pen.text(`${tick}`, 150 + 8 * tick, 156);
  });
  expect(found.map(({ type }) => type)).toEqual(["figure"]);
});

it("takes no stroke of a letter that is drawn as a shape for a rule", async () => {
  const file = await writeDrawnPdf(folder, (pen) => {
    pen.text("Hall hire for the evening", 100, 100);
    pen.rule(100.8, 93.6, 100.8, 100);
    pen.rule(60, 80, 60, 120);
  });
  const [page] = await readDocument({ file, settings: { ...settings, reread: "all" } });
  expect(new Set(page.rules.map((rule) => Math.round(rule.x0 * page.width)))).toEqual(new Set([60]));
});
