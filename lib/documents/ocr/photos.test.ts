import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { middleY, padded, scaleBox, sourceOf, WHOLE_PAGE } from "@/lib/documents/geometry";
import { withDocument, withPage } from "@/lib/documents/open-document";
import { pageText } from "@/lib/documents/page-text";
import { imageOf } from "@/lib/documents/raster";
import { readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { straightened } from "@/lib/documents/straighten-page";
import { writeTextPdf } from "@/test/text-pdf";
import { recognizePart } from "./recognize-page";

const folder = await mkdtemp(join(tmpdir(), "doctune-"));
afterAll(() => rm(folder, { recursive: true }));

const ROWS = [
  "Garden supplies invoice\tDelivered in March\tNumber 48213",
  "Potting compost large\tFour sacks\t112.40",
  "Watering can with rose\tTwo pieces\t39.90",
  "Climbing rose yellow\tSeven plants\t245.00",
  "Bamboo canes bundle\tThree bundles\t18.75",
  "Pruning shears steel\tOne pair\t54.20",
  "Total amount to be paid\tWithin thirty days\t470.25",
];
const TEXT = ROWS.join("\n").replaceAll("\t", " ");
const pdf = await writeTextPdf(folder, [ROWS.flatMap((row) => ["", row])]);
const scan = await renderPage({ file: pdf, page: 1, dpi: 204, region: { x0: 0, y0: 0, x1: 0.65, y1: 0.28 } });

let count = 0;
async function save(image) {
  const file = { hash: "", path: join(folder, String(count++)) };
  await image.toFile(file.path);
  return file;
}
const read = async (file, settings = {}) =>
  (await readDocument({ file, settings: readSettingsSchema.parse(settings) }))[0];
const textOf = (page) => page.lines.map((line) => line.map((word) => word.text).join(" ")).join("\n");
const tilted = (degrees) => save(sharp(scan.bytes).rotate(degrees, { background: "#777" }).jpeg());

async function seenThrough(toDrawn) {
  const flat = await save(sharp(scan.bytes).jpeg());
  const raster = await withDocument(flat, (document) =>
    withPage(document, 1, (page) => straightened(page, { width: 1300, height: 800, toDrawn }).draw(1, WHOLE_PAGE)),
  );
  return save((await imageOf(raster)).jpeg());
}

it.each([
  ["tilted by 9 degrees", () => tilted(9)],
  ["tilted by 45 degrees", () => tilted(45)],
  ["tilted by 110 degrees", () => tilted(110)],
  ["tilted by 200 degrees", () => tilted(200)],
  ["taken from one side", () => seenThrough([0.8, 0, -0.02, -0.15, 1, 0, -0.3, 0, 1])],
  ["taken from a corner", () => seenThrough([1.6, 0.25, -0.15, 0.25, 1.6, -0.2, 0.25, 0.2, 1])],
])("keeps the rows of a photo %s, and points at the place of a word in it", async (_, photograph) => {
  const file = await photograph();
  const page = await read(file);
  expect(textOf(page)).toBe(TEXT);

  const total = page.lines[6].at(-1);
  const crop = await renderPage({ file, page: 1, dpi: 150, region: padded(sourceOf(page, [total]).box, 0.015, 0.015) });
  expect(crop.width * crop.height).toBeLessThan(50_000);
  const { data } = await sharp(crop.bytes).greyscale().raw().toBuffer({ resolveWithObject: true });
  expect(data.filter((shade) => shade < 100).length).toBeGreaterThan(300);

  const settings = readSettingsSchema.parse({});
  const again = await withDocument(file, (document) =>
    withPage(document, 1, (open) => recognizePart(open, page, { box: total, zoom: 1, rotate: 0 }, settings)),
  );
  expect(again.flat().map((word) => word.text)).toEqual(["470.25"]);
});

it("straightens a photo for Tesseract too", async () => {
  expect(textOf(await read(await tilted(-14), { ocr: "tesseract" }))).toContain(TEXT.split("\n").at(-1));
});

it("leaves a level scan as it is", async () => {
  expect((await read(await tilted(1))).straightening).toBeUndefined();
});

it.each([
  ["paddle", 0],
  ["paddle", 90],
  ["tesseract", 0],
])(
  "marks an amount that a pen struck out, but none that is underlined or on a form's line: %s, turned by %d",
  async (ocr, turn) => {
    const { lines } = await read(await tilted(0));
    const [underlined, onLine, crossed] = [1, 3, 6].map((row) => scaleBox(lines[row].at(-1), scan.width, scan.height));
    const strokes = [
      `M${underlined.x0} ${underlined.y1}H${underlined.x1}`,
      `M${onLine.x0 - 100} ${middleY(onLine)}H${onLine.x1 + 200}`,
      `M${crossed.x0 - 6} ${middleY(crossed) + 3}L${crossed.x1 + 8} ${middleY(crossed) - 2}`,
    ];
    const drawing = `<svg width="${scan.width}" height="${scan.height}"><path d="${strokes.join("")}" stroke="#224" stroke-width="2"/></svg>`;
    const marked = await sharp(scan.bytes)
      .composite([{ input: Buffer.from(drawing) }])
      .toBuffer();
    const page = await read(await save(sharp(marked).rotate(turn).jpeg()), { ocr });
    expect(page.lines.flat().filter((word) => word.struck)).toEqual([page.lines[6].at(-1)]);
  },
);

it("gives a fax of 204 by 98 dots an inch its true shape", async () => {
  const squashed = sharp(scan.bytes).resize(scan.width, Math.round((scan.height * 98) / 204), { fit: "fill" });
  const fax = await save(squashed.threshold(170).tiff({ compression: "lzw", xres: 204 / 25.4, yres: 98 / 25.4 }));
  const page = await read(fax);
  expect(page.width / page.height).toBeCloseTo(scan.width / scan.height, 1);
  expect(pageText(page)).toMatch(/Total amount to be paid.*470\.25/);
});
