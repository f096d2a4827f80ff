import { PDFDocument } from "@cantoo/pdf-lib";
import { meanBy, range } from "es-toolkit";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { fileOf, rawPdf, stream } from "@/test/raw-pdf";
import { WHOLE_PAGE } from "./geometry";
import { withDocument, withPage } from "./open-document";
import type { Box } from "./page";
import { greyOf } from "./raster";

const [WIDTH, HEIGHT] = [1192, 1684];
/** Two blocks, which no turn or mirror takes onto each other. */
const isBlack = (x: number, y: number) =>
  (x >= 96 && x < 496 && y >= 200 && y < 300) || (x >= 640 && x < 800 && y >= 900 && y < 1500);
const shades = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => (isBlack(at % WIDTH, at / WIDTH) ? 0 : 255));
const jpegIn = (colours: string) =>
  sharp(shades, { raw: { width: WIDTH, height: HEIGHT, channels: 1 } })
    .toColourspace(colours)
    .jpeg()
    .toBuffer();

const PICTURES = {
  "a JPEG in colour": {
    bytes: await jpegIn("srgb"),
    keys: "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode",
  },
  "a grey JPEG": { bytes: await jpegIn("b-w"), keys: "/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode" },
  "black and white": {
    bytes: Buffer.from(shades.filter((_, at) => at % 8 === 0)),
    keys: "/ColorSpace/DeviceGray/BitsPerComponent 1",
  },
};

const INVERTING = "/TR<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>";
const PART = { x0: 0.2, y0: 0.1, x1: 0.7, y1: 0.6 };
/** Of 255, on average. A block that is lost or out of place differs by more. */
const NEAR = 2;

type Setting = {
  place?: string;
  before?: string;
  after?: string;
  page?: string;
  keys?: string;
  state?: string;
  kept?: number;
  inline?: boolean;
  packed?: boolean;
};

describe.each(Object.entries(PICTURES))("a page that is one picture, %s,", (_, picture) => {
  async function scan(setting: Setting): Promise<Uint8Array> {
    const { place = "595 0 0 842 0 0", before = "", after = "", page, keys = "", state = "", kept } = setting;
    const entries = `/Subtype/Image/Width ${WIDTH}/Height ${HEIGHT}${picture.keys}${keys}`;
    const stored = picture.bytes.subarray(0, kept).toString("latin1");
    const clear = stream("\0", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8");
    const painting = setting.inline ? `BI ${entries} ID ${stored}\nEI` : "/Scan Do";
    const pdf = rawPdf(`q ${before} ${place} cm ${painting} Q ${after}`, {
      page,
      resources: "/XObject<</Scan 5 0 R>>/ExtGState<</State 7 0 R>>",
      objects: [setting.inline ? clear : stream(stored, entries), clear, `<<${state}>>`],
    });
    return setting.packed ? (await PDFDocument.load(pdf)).save({ useObjectStreams: true }) : pdf;
  }
  const draw = (pdf: Uint8Array, scale: number, region: Box) =>
    withDocument(fileOf(pdf), (document) => withPage(document, 1, (page) => page.draw(scale, region)));

  /** A speck that is painted over the picture leaves all the drawing to PDFium. */
  async function differenceFromPdfium(setting: Setting, scale = 0.5, region = WHOLE_PAGE): Promise<number> {
    const own = await draw(await scan(setting), scale, region);
    const specked = { ...setting, after: `${setting.after ?? ""} 1 g 0 0 0.1 0.1 re f` };
    const pdfium = await draw(await scan(specked), scale, region);
    expect([own.width, own.height, own.data.length]).toEqual([pdfium.width, pdfium.height, pdfium.data.length]);
    const [first, second] = [greyOf(own).data, greyOf(pdfium).data];
    return meanBy(range(first.length), (at) => Math.abs(first[at] - second[at]));
  }

  it.each([0, 90, 180, 270])(
    "is scaled much as by PDFium, whole and in part, when turned by %i degrees",
    async (turn) => {
      for (const [scale, region] of [
        [0.47, WHOLE_PAGE],
        [1.57, PART],
      ] as const) {
        const difference = await differenceFromPdfium({ page: `/Rotate ${turn}` }, scale, region);
        expect(difference).toBeGreaterThan(0);
        expect(difference).toBeLessThan(NEAR);
      }
    },
  );

  it("is scaled without PDFium in a file that has object streams", async () =>
    expect(await differenceFromPdfium({ packed: true }, 0.47)).toBeGreaterThan(0));

  it("has its colours inverted when it is inline and says so", async () => {
    const drawn = await draw(await scan({ inline: true, keys: "/D[1 0 1 0 1 0]" }), 0.5, WHOLE_PAGE);
    const { data } = greyOf(drawn);
    expect([data[0], data[60 * drawn.width + 60]]).toEqual([0, 255]);
  });

  it("knows its resolution", async () => {
    const file = fileOf(await scan({ page: "/Rotate 90" }));
    const scale = await withDocument(file, (document) => withPage(document, 1, async (page) => page.scanScale()));
    expect(scale).toBeCloseTo(WIDTH / 595);
  });

  it("is drawn as by PDFium when enlarged", async () =>
    expect(await differenceFromPdfium({}, 3, PART)).toBeLessThan(NEAR));

  it.each<[string, Setting]>([
    ["has margins", { place: "500 0 0 700 60 20" }],
    ["runs off the page", { place: "700 0 0 900 -80 -40" }],
    ["is mirrored", { place: "-595 0 0 842 595 0" }],
    ["is aslant", { place: "590 60 -60 838 20 -20" }],
    ["is painted over", { after: "1 g 0 0 595 500 re f" }],
    ["leaves a drawing bare", { place: "595 0 0 700 0 142", before: "0 0 595 100 re f" }],
    ["is clipped", { before: "0 0 m 595 842 l 0 842 l W n" }],
    ["is transparent", { before: "/State gs", state: "/ca 0" }],
    ["has a transfer function", { before: "/State gs", state: INVERTING }],
    ["has a transfer function in an object stream", { before: "/State gs", state: INVERTING, packed: true }],
    ["is not to have its colours transformed", { keys: "/DecodeParms<</ColorTransform 0>>" }],
    ["is a stencil for white paint", { before: "1 g", keys: "/ImageMask true" }],
    ["has a soft mask", { keys: "/SMask 6 0 R" }],
    ["has a mask under a disguised name", { keys: "/S#4Dask 6 0 R" }],
    ["has its colours inverted", { keys: "/Decode[1 0 1 0 1 0]" }],
    ["is cut short", { kept: 9000 }],
  ])("is drawn as by PDFium when it %s", async (_, setting) =>
    expect(await differenceFromPdfium(setting)).toBeLessThan(NEAR),
  );
});
