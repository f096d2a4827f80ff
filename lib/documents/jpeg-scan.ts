import type { Sharp } from "sharp";
import { heightOf, type Size, turnedSize, widthOf } from "./geometry";
import { loadSharp, rasterOfGrey } from "./raster";
import type { DrawPicture } from "./sole-picture";

const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);
const SMALL = 0.7;

/** For a picture that is a JPEG of the size that its PDF states. Native code takes a third of PDFium's time. */
export async function openJpeg(bytes: Buffer, stated: Size): Promise<DrawPicture | undefined> {
  if (!bytes.subarray(0, JPEG_START.length).equals(JPEG_START)) return undefined;
  const sharp = await loadSharp();
  const jpeg = () => sharp(bytes, { ignoreIcc: true });
  const { channels, ...own } = await jpeg().metadata();
  if (own.width !== stated.width || own.height !== stated.height || channels > 3) return undefined;
  const colours = channels === 1 ? "b-w" : "srgb";
  let pixels: Buffer | undefined;
  /** A small drawing, which is all that most pages need, is made sooner without keeping every pixel. */
  async function sourceFor({ width }: Size): Promise<Sharp> {
    if (!pixels && width < SMALL * stated.width) return jpeg();
    pixels ??= await jpeg().toColourspace(colours).raw().toBuffer();
    return sharp(pixels, { raw: { ...stated, channels } });
  }

  return async ({ width, height }, { box, quarters }) => {
    const [left, top] = [Math.max(0, box.x0), Math.max(0, box.y0)];
    const [right, bottom] = [Math.max(0, width - box.x1), Math.max(0, height - box.y1)];
    const shown = { width: width - left - right, height: height - top - bottom };
    if (shown.width < 1 || shown.height < 1) return undefined;
    const unturned = turnedSize({ width: widthOf(box), height: heightOf(box) }, 90 * quarters);
    const data = await (await sourceFor(unturned))
      .resize({ ...unturned, fit: "fill", kernel: unturned.width > stated.width ? "linear" : "cubic" })
      .rotate(90 * quarters)
      .extract({ left: left - box.x0, top: top - box.y0, ...shown })
      .extend({ left, top, right, bottom, background: "white" })
      .toColourspace(colours)
      .raw()
      .toBuffer();
    return channels === 1 ? rasterOfGrey({ data, width, height }) : { data, width, height };
  };
}
