import sharp from "sharp";
import type { Random } from "@/lib/random";

/** How lines are printed. `size` is the height of the type in pixels, and `leading` the distance between baselines. */
export type Print = {
  font: string;
  size: number;
  leading: number;
  bold?: boolean;
  italic?: boolean;
  stretch?: number;
  /** Extra room after each letter, in heights of the type. */
  tracking?: number;
  width: number;
};

export const MARGIN = 40;
export const baselineOf = (row: number, { leading }: Print): number => MARGIN + (row + 1) * leading;

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Black lines on white, one byte a pixel. `drawings` is SVG to lay over them. */
export async function printLines(lines: string[], print: Print, drawings = "") {
  const { font, size, bold, italic, stretch = 1, tracking = 0, width } = print;
  const height = Math.ceil(baselineOf(lines.length, print));
  const style = `font-family="${font}" font-size="${size}" font-weight="${bold ? 700 : 400}" font-style="${italic ? "italic" : "normal"}"`;
  const rows = lines.map(
    (line, row) => `<text x="${MARGIN / stretch}" y="${baselineOf(row, print)}">${escaped(line)}</text>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <rect width="100%" height="100%" fill="white"/><g ${style} letter-spacing="${tracking * size}" transform="scale(${stretch} 1)">${rows.join("")}</g>${drawings}</svg>`;
  const data = await sharp(Buffer.from(svg)).extractChannel(0).raw().toBuffer();
  return { data, width, height };
}

type PrintedLines = Awaited<ReturnType<typeof printLines>>;
type Wear = { blur: number; noise: number; threshold?: number; quality: number };

const imageOf = ({ data, width, height }: PrintedLines) => sharp(data, { raw: { width, height, channels: 1 } });

/** A sheet as a scanner would give it, as a JPEG: blurred, grainy, and with `threshold` in black and white alone. */
export async function scanned(
  sheet: PrintedLines,
  { blur, noise, threshold, quality }: Wear,
  random: Random,
): Promise<Buffer> {
  const data = await imageOf(sheet).blur({ sigma: blur, precision: "float" }).extractChannel(0).raw().toBuffer();
  for (let at = 0; at < data.length; at++) {
    const shade = 35 + 0.8 * data[at] + (random() - random()) * noise;
    data[at] = threshold ? (shade < threshold ? 0 : 255) : Math.min(255, Math.max(0, shade));
  }
  return imageOf({ ...sheet, data })
    .jpeg({ quality })
    .toBuffer();
}
