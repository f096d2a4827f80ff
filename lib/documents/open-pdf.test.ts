import { describe, expect, it } from "vitest";
import { fileOf, rawPdf, readPdf, show, stream, textOfPdf } from "@/test/raw-pdf";
import { withDocument, withPage } from "./open-document";
import { renderPage } from "./render-page";
import { unreadNotice } from "./unread";

const typed = (text: string, flags = 4) =>
  `<</Subtype/FreeText/Contents(${text})/DA(/Helv 10 Tf 0 g)/F ${flags}/Rect[200 794 300 810]>>`;
const caption = show("Order number", 60, 800);
const noticeOf = async (bytes: Uint8Array) => unreadNotice(await readPdf(bytes));

describe("annotations", () => {
  it.each([
    ["size", "", [595, 842]],
    ["crop", "/CropBox[30 40 560 830]", [530, 790]],
  ])("leave a page the %s and the fonts that it inherits", async (_, pages, size) => {
    const pdf = rawPdf(show("Order \\001", 60, 800), {
      pages,
      font: "/Encoding<</Differences[1/numbersign]>>",
      page: `/Annots[<</Subtype/Link/Rect[60 60 90 70]>>${typed("40417")}]`,
    });
    const [{ width, height }] = await readPdf(pdf);
    expect([await textOfPdf(pdf), width, height]).toEqual(["Order # 40417", ...size]);
  });

  it("are there each time that a page is opened", async () => {
    await withDocument(fileOf(rawPdf(caption, { page: `/Annots[${typed("40417")}]` })), async (document) => {
      const typedWord = () =>
        withPage(document, 1, async (page) => page.textLayer().words.find(({ text }) => /\d/.test(text))?.text);
      expect([await typedWord(), await typedWord()]).toEqual(["40417", "40417"]);
    });
  });

  it("are left out when they are not shown", async () => {
    expect(await textOfPdf(rawPdf(caption, { page: `/Annots[${typed("1", 2)}${typed("2", 32)}]` }))).toBe(
      "Order number",
    );
  });
});

describe("files inside a PDF", () => {
  const holding = (files: Record<string, Buffer>, catalog = "") =>
    rawPdf(show("Cover", 60, 700), {
      catalog: `${catalog}/Names<</EmbeddedFiles<</Names[${Object.keys(files)
        .map((name, index) => `(${name})<</F(${name})/EF<</F ${5 + index} 0 R>>>>`)
        .join("")}]>>>>`,
      objects: Object.values(files).map((bytes) => stream(`${bytes.toString("hex")}>`, "/Filter/ASCIIHexDecode")),
    });

  it("are the pages of a portfolio, and those that are not PDFs are named", async () => {
    const files = { "a.pdf": rawPdf(caption), "b.docx": Buffer.from("PK"), "c.pdf": rawPdf(show("Terms", 60, 700)) };
    const portfolio = holding(files, "/Collection<</View/D>>");
    expect(await textOfPdf(portfolio)).toBe("Order number\fTerms");
    expect(await noticeOf(portfolio)).toContain("not read: b.docx.");
  });

  it("are named when they are attached to a document, but for an invoice's XML", async () => {
    const pdf = holding({ "a.pdf": rawPdf(caption), "factur-x.xml": Buffer.from("<a/>") });
    expect([await textOfPdf(pdf), await noticeOf(pdf)]).toEqual(["Cover", expect.stringContaining("not read: a.pdf.")]);
  });
});

it("says that XFA data was left out, unless the page shows it", async () => {
  const xfa = (content: string) =>
    rawPdf(content, {
      catalog: "/AcroForm<</Fields[]/XFA[(datasets)5 0 R]>>",
      objects: [stream("<xfa:datasets><xfa:data><order><name>Alder Bakery</name></order></xfa:data></xfa:datasets>")],
    });
  expect(await noticeOf(xfa(caption))).toContain("XFA form");
  expect(await noticeOf(xfa(show("Alder Bakery", 60, 700)))).toBeUndefined();
});

const LINES = [
  "Please clear this balance within thirty days",
  "Garden furniture delivered during March",
  "Total amount payable 1,234.50",
];
const lines = (y: number) => LINES.map((line, row) => show(line, 60, y - 20 * row)).join("");

it("reads a page again whose font gives other letters than it draws, or says that it could not", async () => {
  const map =
    "begincmap 1 begincodespacerange<00><ff>endcodespacerange 2 beginbfrange<61><7a><0044><41><5a><0024>endbfrange endcmap";
  const pdf = rawPdf(lines(700), { font: "/ToUnicode 5 0 R", objects: [stream(map)] });
  expect(await textOfPdf(pdf, { ocr: "paddle" })).toBe(LINES.join("\n"));
  expect(await noticeOf(pdf)).toContain("page 1 looks garbled");
});

it("reads a scan that is pasted into a typed page, but not the same picture as a letterhead", async () => {
  const region = { x0: 0.08, y0: 0.15, x1: 0.5, y1: 0.23 };
  const { bytes, width, height } = await renderPage({ file: fileOf(rawPdf(lines(700))), page: 1, region, dpi: 200 });
  const entries = `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode`;
  const parts = {
    resources: "/XObject<</Scan 5 0 R>>",
    objects: [stream(Buffer.from(bytes).toString("latin1"), entries)],
  };
  const pasted = (y: number) => rawPdf(`${lines(660) + lines(600)}250 0 0 67 50 ${y} cm/Scan Do`, parts);
  expect(await textOfPdf(pasted(400), { ocr: "paddle" })).toBe([...LINES, ...LINES, ...LINES].join("\n"));
  expect(await readPdf(pasted(750), { ocr: "paddle" })).toMatchObject([{ readBy: "text-layer" }]);
});
