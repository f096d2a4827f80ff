import { inRange } from "es-toolkit";
import type { Sharp } from "sharp";
import { DocTuneError } from "@/lib/errors";
import { heightOf, widthOf } from "./geometry";
import { LIMITS } from "./limits";
import type { DocumentType, OpenDocument, OpenPage } from "./open-page";
import { loadSharp, rasterOf } from "./raster";

/** The resolution that an image file states is seldom true, so its longer side is taken to be that of a letter page. */
const LONGER_SIDE = 792;

function refuseAsDamaged(cause: unknown): never {
  throw new DocTuneError("unreadable", "This image is damaged or cut short. Scan or export it again.", { cause });
}

/** sharp reads the header of a HEIC, but has no decoder for its pixels. They come out upright. */
async function decodeHeic(buffer: Uint8Array): Promise<() => Sharp> {
  const [sharp, { default: decode }] = await Promise.all([loadSharp(), import("heic-decode")]);
  const { data, width, height } = await decode({ buffer }).catch(refuseAsDamaged);
  return () => sharp(data, { raw: { width, height, channels: 4 } });
}

/**
 * The stated shapes of pixel that are believed, as the longer side over the shorter. Viewers ignore the resolution of
 * a JPEG or a PNG, so it may be anything, and only that of a converted fax counts.
 */
const OBLONG: Partial<Record<DocumentType, [least: number, most: number]>> = {
  tiff: [1.02, 4.5],
  png: [1.9, 2.2],
  jpeg: [1.9, 2.2],
};

/**
 * How many times as tall as wide a picture's pixels are: about 2 in a fax. sharp reports the horizontal resolution
 * alone, but writes both into a PNG's pHYs chunk.
 */
async function pixelShapeOf(image: Sharp, type: DocumentType): Promise<number> {
  const believed = OBLONG[type];
  if (!believed) return 1;
  const png = await image.extract({ left: 0, top: 0, width: 1, height: 1 }).png().toBuffer().catch(refuseAsDamaged);
  const chunk = png.indexOf("pHYs");
  const shape = png.readUInt32BE(chunk + 4) / png.readUInt32BE(chunk + 8);
  const oblong = Math.max(shape, 1 / shape);
  return chunk > 0 && inRange(oblong, ...believed) ? shape : 1;
}

async function openPage(bytes: Uint8Array, type: DocumentType, number: number): Promise<OpenPage> {
  const sharp = await loadSharp();
  const stored = (autoOrient = true) =>
    sharp(bytes, { page: number - 1, autoOrient, failOn: "truncated", limitInputPixels: false });
  const { width, height, orientation = 1 } = await stored().metadata().catch(refuseAsDamaged);
  if (width * height > LIMITS.imagePixels) {
    const limit = `${LIMITS.imagePixels / 1e6} megapixels`;
    throw new DocTuneError("too-large", `This image is ${width} by ${height}; the limit is ${limit}.`);
  }
  const load = type === "heic" ? await decodeHeic(bytes) : stored;
  const { autoOrient: pixels } = await load().metadata();
  const asStored = await pixelShapeOf(stored(false), type);
  // Orientations from 5 up swap rows and columns.
  const shape = orientation < 5 ? asStored : 1 / asStored;
  const [stretchX, stretchY] = [Math.max(1, 1 / shape), Math.max(1, shape)];
  const ownScale = Math.max(pixels.width * stretchX, pixels.height * stretchY) / LONGER_SIDE;
  const sized = (length: number) => Math.max(1, Math.round(length));
  return {
    width: (pixels.width * stretchX) / ownScale,
    height: (pixels.height * stretchY) / ownScale,
    ownScale,
    textLayer: () => ({ words: [], turn: 0, scanned: true }),
    pictureShare: () => 1,
    hasOutlinedText: () => false,
    draw(scale, region) {
      const left = Math.min(pixels.width - 1, Math.floor(region.x0 * pixels.width));
      const top = Math.min(pixels.height - 1, Math.floor(region.y0 * pixels.height));
      const width = Math.min(pixels.width - left, sized(widthOf(region) * pixels.width));
      const height = Math.min(pixels.height - top, sized(heightOf(region) * pixels.height));
      const image = load()
        .extract({ left, top, width, height })
        .resize(sized((width * stretchX * scale) / ownScale), sized((height * stretchY * scale) / ownScale), {
          fit: "fill",
        })
        .flatten({ background: "white" })
        .toColourspace("srgb");
      return rasterOf(image).catch(refuseAsDamaged);
    },
    close() {},
  };
}

export async function openImage(bytes: Uint8Array, type: DocumentType): Promise<OpenDocument> {
  const sharp = await loadSharp();
  const { pages = 1 } = await sharp(bytes, { limitInputPixels: false }).metadata().catch(refuseAsDamaged);
  return { pages: type === "tiff" ? pages : 1, openPage: (number) => openPage(bytes, type, number), close() {} };
}
