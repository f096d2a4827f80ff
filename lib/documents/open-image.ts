import type { Sharp } from "sharp";
import { DocTuneError } from "@/lib/errors";
import { heightOf, widthOf } from "./geometry";
import { LIMITS } from "./limits";
import type { DocumentType, OpenDocument, OpenPage } from "./open-document";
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

async function openPage(bytes: Uint8Array, type: DocumentType, number: number): Promise<OpenPage> {
  const sharp = await loadSharp();
  const stored = () =>
    sharp(bytes, { page: number - 1, autoOrient: true, failOn: "truncated", limitInputPixels: false });
  const { width, height } = await stored().metadata().catch(refuseAsDamaged);
  if (width * height > LIMITS.imagePixels) {
    const limit = `${LIMITS.imagePixels / 1e6} megapixels`;
    throw new DocTuneError("too-large", `This image is ${width} by ${height}; the limit is ${limit}.`);
  }
  const load = type === "heic" ? await decodeHeic(bytes) : stored;
  const { autoOrient: pixels } = await load().metadata();
  const ownScale = Math.max(pixels.width, pixels.height) / LONGER_SIDE;
  const sized = (length: number) => Math.max(1, Math.round(length));
  return {
    width: pixels.width / ownScale,
    height: pixels.height / ownScale,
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
        .resize(sized((width * scale) / ownScale), sized((height * scale) / ownScale), { fit: "fill" })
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
