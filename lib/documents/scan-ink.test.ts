import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { fileOf, rawPdf, readPdf, show, stream, textOfPdf } from "@/test/raw-pdf";
import { withDocument, withPage } from "./open-document";
import { renderPage } from "./render-page";
import { drawScan } from "./scan-ink";

const words = (state = "") => show("Total due", 60, 700, state) + show("120.00", 200, 700, state);
const { bytes: jpeg, ...size } = await renderPage({
  file: fileOf(rawPdf(`${words()}2 w 190 680 m 190 730 l S`)),
  page: 1,
});

function scanned(content: string, bytes = jpeg) {
  const entries = `/Subtype/Image/Width ${size.width}/Height ${size.height}/ColorSpace/DeviceRGB/BitsPerComponent 8`;
  const objects = [stream(Buffer.from(bytes).toString("latin1"), `${entries}/Filter/DCTDecode`)];
  return rawPdf(`q 595 0 0 842 0 0 cm/Scan Do Q\n${content}`, { resources: "/XObject<</Scan 5 0 R>>", objects });
}

describe("a scan's own text layer", () => {
  it("loses the words that lie on blank paper, and gains the picture's rules", async () => {
    const pdf = scanned(words("3 Tr") + show("999.99", 300, 700, "3 Tr"));
    expect(await textOfPdf(pdf)).toBe("Total due 120.00");
    const [{ rules, width }] = await readPdf(pdf);
    expect(rules.map((rule) => Math.round(rule.x0 * width))).toEqual([190]);
  });

  it.each([
    ["white on black", (image) => image.negate()],
    ["on dark paper", (image) => image.linear(0.55, 0)],
  ])("gains no other rules when the picture is %s", async (_, change) => {
    const bytes = await change(sharp(jpeg)).jpeg().toBuffer();
    const [{ rules, width }] = await readPdf(scanned(words("3 Tr"), bytes));
    expect(rules.map((rule) => Math.round(rule.x0 * width))).toEqual([190]);
  });

  it("gains no rule from a streak that runs through its words", async () => {
    const lines = (state = "") => [700, 680, 660].map((y) => show("Quillfeather", 60, y, state)).join("");
    const { bytes } = await renderPage({ file: fileOf(rawPdf(`${lines()}2 w 85 600 m 85 760 l S`)), page: 1 });
    expect((await readPdf(scanned(lines("3 Tr"), bytes)))[0].rules).toEqual([]);
  });

  it("is kept when all of it is out of place and OCR is off", async () => {
    expect(await textOfPdf(scanned(`1 0 0 1 0 -200 cm ${words("3 Tr")}`))).toBe("Total due 120.00");
  });
});

it.each([
  [600, 600],
  [1500, 1000],
])("searches a photo that is %i pixels wide at %i", async (width, searched) => {
  const file = fileOf(await sharp(jpeg).resize(width).toBuffer());
  expect((await withDocument(file, (document) => withPage(document, 1, drawScan))).width).toBe(searched);
});
