import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import {
  degrees,
  grayscale,
  PDFDocument,
  PDFName,
  type PDFPage,
  setCharacterSpacing,
  setTextRenderingMode,
  TextRenderingMode,
} from "@cantoo/pdf-lib";
import sharp from "sharp";
import { afterAll, describe, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { hashBytes } from "@/lib/hash";
import { middleX, middleY, sourceOf } from "./geometry";
import { inspectDocument } from "./inspect-document";
import { LIMITS } from "./limits";
import { pageText } from "./page-text";
import { removeCachedDocument } from "./read-cache";
import { readDocument } from "./read-document";
import { renderPage } from "./render-page";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-reading-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** No file has an extension: only what it holds can say what it is. */
function fileOf(bytes: Uint8Array) {
  const file = { hash: hashBytes(bytes), path: path.join(folder, hashBytes(bytes)) };
  writeFileSync(file.path, bytes);
  return file;
}

async function pdfOf(draw: (page: PDFPage, pdf: PDFDocument) => unknown) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([400, 240]);
  page.setFontSize(12);
  await draw(page, pdf);
  return pdf.save();
}

const read = (bytes: Uint8Array, settings = {}) =>
  readDocument({ file: fileOf(bytes), settings: readSettingsSchema.parse(settings) });
const textOf = async (bytes: Uint8Array, settings = {}) =>
  (await read(bytes, settings)).map((page) => pageText(page)).join("\f");
const pictureOf = async (pdf: Uint8Array) => sharp((await renderPage({ file: fileOf(pdf), page: 1, dpi: 200 })).bytes);

const LINES = [
  "Invoice number 48213 for the garden centre",
  "Delivered on 29/03/2024 to the north gate",
  "Total amount due 1,234.50",
];
const TEXT = LINES.join("\n");
const letter = await pdfOf((page) => LINES.map((line, row) => page.drawText(line, { x: 30, y: 200 - 24 * row })));
const scan = await pictureOf(letter);

async function placeOfTotal(bytes: Uint8Array) {
  const [page] = await read(bytes);
  const { box } = sourceOf(page, page.lines[2].slice(-1));
  return { text: pageText(page), x: middleX(box), y: middleY(box) };
}
const upright = await placeOfTotal(letter);

describe("a text layer", () => {
  it("gives lines in order, whatever order and size they were written in", async () => {
    const bytes = await pdfOf((page) => {
      page.drawText("99.00", { x: 300, y: 150, size: 16 });
      page.drawText("Below", { x: 30, y: 136 });
      page.drawText("Total", { x: 30, y: 150, size: 8 });
    });
    expect(await textOf(bytes)).toBe("Total 99.00\nBelow");
  });

  it("reads overprinted bold once, closes up letter-spaced words and leaves initials apart", async () => {
    const bytes = await pdfOf((page) => {
      page.drawText("Amount due", { x: 30, y: 200 });
      page.drawText("M T W T F", { x: 30, y: 170 });
      page.drawText("Amount due", { x: 30.4, y: 200 });
      page.pushOperators(setCharacterSpacing(5));
      page.drawText("INVOICE", { x: 30, y: 140 });
    });
    expect(await textOf(bytes)).toBe("Amount due\nM T W T F\nINVOICE");
  });

  it("includes filled form fields", async () => {
    const bytes = await pdfOf((page, pdf) => {
      const field = pdf.getForm().createTextField("name");
      field.setText("Alder Bakery");
      field.addToPage(page, { x: 30, y: 150, height: 20 });
    });
    expect(await textOf(bytes, { ocr: "none" })).toBe("Alder Bakery");
  });

  it("includes a field that was filled without being drawn", async () => {
    const pdf = await PDFDocument.create();
    const field = pdf.getForm().createTextField("name");
    field.addToPage(pdf.addPage(), { x: 30, y: 150, height: 20 });
    field.setText("Alder Bakery");
    field.acroField.getWidgets()[0].dict.delete(PDFName.of("AP"));
    expect(await textOf(await pdf.save({ updateFieldAppearances: false }), { ocr: "none" })).toBe("Alder Bakery");
  });

  it("stands a sideways page upright, and still points at the page as drawn", async () => {
    const pdf = await PDFDocument.load(letter);
    pdf.getPage(0).setRotation(degrees(90));
    expect(await placeOfTotal(await pdf.save())).toEqual({
      text: TEXT,
      x: expect.closeTo(1 - upright.y),
      y: expect.closeTo(upright.x),
    });
  });

  it("drops a NUL", async () => {
    const page =
      "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>";
    const objects = [
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Kids[3 0 R]/Count 1>>",
      page,
      "<<>>stream\nBT/F 12 Tf 20 99 Td(A\\000B)Tj ET\nendstream",
    ];
    const body = objects.map((object, index) => `${index + 1} 0 obj ${object} endobj`).join("\n");
    expect(await textOf(Buffer.from(`%PDF-1.4\n${body}\ntrailer<</Root 1 0 R>>\nstartxref 0`))).toMatch(/^A ?B$/);
  });

  it("opens a PDF that only an owner password restricts", async () => {
    expect(await textOf(readFileSync("test/files/restricted.pdf"))).toBe("Restricted but readable");
  });

  it("keeps columns under each other in the layout form", async () => {
    const bytes = await pdfOf((page) =>
      ["Pen", "Notebook"].map((item, row) =>
        [item, "4.50"].map((text, column) => page.drawText(text, { x: 30 + 200 * column, y: 200 - 20 * row })),
      ),
    );
    const [first, second] = pageText((await read(bytes))[0], "layout").split("\n");
    expect(first.indexOf("4.50")).toBe(second.indexOf("4.50"));
  });
});

describe("a scan", () => {
  it.each([
    ["WebP", () => scan.clone().webp()],
    ["CMYK JPEG", () => scan.clone().toColourspace("cmyk").jpeg()],
    ["JPEG turned by EXIF", () => scan.clone().rotate(-90).withMetadata({ orientation: 6 }).jpeg()],
    ["transparent PNG", () => scan.clone().unflatten().png()],
  ])("is read from a %s", async (_, image) => {
    expect(await placeOfTotal(await image().toBuffer())).toEqual({
      text: TEXT,
      x: expect.closeTo(upright.x, 1.7),
      y: expect.closeTo(upright.y, 1.7),
    });
  });

  it.each([
    [90, 1 - upright.y, upright.x],
    [180, 1 - upright.x, 1 - upright.y],
    [270, upright.y, 1 - upright.x],
  ])("is read when it lies at %i degrees", async (angle, x, y) => {
    const turned = await scan.clone().rotate(angle).png().toBuffer();
    expect(await placeOfTotal(turned)).toEqual({ text: TEXT, x: expect.closeTo(x, 1.7), y: expect.closeTo(y, 1.7) });
  });

  it("keeps the cells of a row together when it lies askew", async () => {
    const rows = ["one", "two", "three", "four", "five", "six", "seven"].map((name, row) => [
      `Item number ${name}`,
      `${row + 2}5.40`,
    ]);
    const table = await pdfOf((page) =>
      rows.map((cells, row) =>
        cells.map((text, column) => page.drawText(text, { x: 30 + 300 * column, y: 200 - 18 * row })),
      ),
    );
    const askew = await (await pictureOf(table)).rotate(3, { background: "white" }).png().toBuffer();
    expect(await textOf(askew)).toBe(rows.map((cells) => cells.join(" ")).join("\n"));
  });

  it("is read page by page from a TIFF, and not at all without an engine", async () => {
    const page = await scan.clone().png().toBuffer();
    const tiff = await sharp([page, page], { join: { animated: true } })
      .tiff()
      .toBuffer();
    expect(await inspectDocument(fileOf(tiff))).toEqual({ type: "tiff", pages: 2 });
    expect(await textOf(tiff)).toBe(`${TEXT}\f${TEXT}`);
    expect(await read(tiff, { ocr: "none" })).toMatchObject([{ readBy: "nothing" }, { readBy: "nothing" }]);
  });

  it("is read by tesseract on request, which names a language that is missing", async () => {
    const png = await scan.clone().png().toBuffer();
    expect(await textOf(png, { ocr: "tesseract" })).toBe(TEXT);
    await expect(read(png, { ocr: "tesseract", language: "xyz" })).rejects.toThrow(
      "npm install @tesseract.js-data/xyz",
    );
  });

  it("is read again when its own text layer is garbled", async () => {
    const bytes = await pdfOf(async (page, pdf) => {
      page.drawImage(await pdf.embedPng(await scan.clone().png().toBuffer()), { width: 400, height: 240 });
      page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
      for (const row of [0, 1, 2])
        page.drawText("lnv0ice nurn|ber 4B2l3 f~r the garden cen{re x", { x: 30, y: 200 - 24 * row });
    });
    expect(await textOf(bytes)).toBe(TEXT);
    expect(await textOf(bytes, { reread: "none" })).toContain("nurn|ber");
  });

  it("is read again when its hidden text is not of what it shows", async () => {
    const withHidden = (draw) =>
      pdfOf(async (page, pdf) => {
        page.drawImage(await pdf.embedPng(await scan.clone().png().toBuffer()), { width: 400, height: 240 });
        page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
        draw(page);
      });
    const note = "filed in box nine of the east wing by the clerk";
    const notes = await withHidden((page) => [20, 40].map((y) => page.drawText(note, { x: 30, y })));
    expect(await textOf(notes)).toBe(TEXT);
    const transcribed = await withHidden((page) => [152, 176, 200].map((y) => page.drawText(note, { x: 30, y })));
    expect(await read(transcribed)).toMatchObject([{ readBy: "text-layer" }]);
  });

  it("gives its tick boxes on request", async () => {
    const form = await pdfOf((page) =>
      ["Cash", "Card", "Other"].forEach((label, row) => {
        const y = 200 - 30 * row;
        page.drawRectangle({ x: 30, y, width: 11, height: 11, borderWidth: 0.8, borderColor: grayscale(0) });
        page.drawText(label, { x: 48, y });
        if (row === 1)
          page.drawSvgPath("M2 -6 L5 -2 L14 -15", { x: 30, y, borderWidth: 1.3, borderColor: grayscale(0) });
      }),
    );
    const [{ marks }] = await read(await (await pictureOf(form)).jpeg({ quality: 50 }).toBuffer(), {
      tickBoxes: true,
      ocr: "none",
    });
    expect(marks?.map(({ ticked }) => ticked)).toEqual([false, true, false]);
  });
});

describe("a file that cannot be read", () => {
  const half = (bytes: Uint8Array) => bytes.subarray(0, bytes.length / 2);
  it.each([
    ["empty", async () => Buffer.alloc(0)],
    ["locked with a password", async () => readFileSync("test/files/locked.pdf")],
    ["PDF is damaged or cut short", async () => half(letter)],
    ["image is damaged or cut short", async () => half(await scan.clone().jpeg().toBuffer())],
    ["not a PDF or an image", async () => Buffer.from("<html>Session expired</html>")],
    ["image is damaged or cut short", async () => readFileSync("test/files/photo.heic").subarray(0, -200)],
    ["GIF files cannot be read", () => scan.clone().gif().toBuffer()],
  ])("is refused as %s", async (cause, bytes) => {
    await expect(inspectDocument(fileOf(await bytes()))).rejects.toMatchObject({
      code: "unreadable",
      message: expect.stringContaining(cause),
    });
  });

  it("is refused past the limits on bytes and pixels", async () => {
    const long = fileOf(Buffer.from("%PDF-"));
    truncateSync(long.path, LIMITS.fileBytes + 1);
    await expect(inspectDocument(long)).rejects.toMatchObject({ code: "too-large" });
    const jpeg = await scan.clone().jpeg().toBuffer();
    const size = jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5;
    await expect(inspectDocument(fileOf(jpeg.fill(0x70, size, size + 4)))).rejects.toThrow("megapixels");
  });
});

it("keeps what it read until it is told to forget", async () => {
  const request = {
    file: fileOf(letter),
    settings: readSettingsSchema.parse({}),
    cacheDir: path.join(folder, "cache"),
  };
  const kept = () =>
    readdirSync(request.cacheDir, { recursive: true }).filter((name) => String(name).endsWith(".json"));
  expect(await readDocument(request)).toBe(await readDocument(request));
  expect(kept()).toHaveLength(1);
  await removeCachedDocument({ hash: request.file.hash, cacheDir: request.cacheDir });
  expect(kept()).toEqual([]);
});
