import { range } from "es-toolkit";
import sharp from "sharp";
import { baselineOf, MARGIN, type Print, printLines, scanned } from "@/bench/scanned-lines";
import type { Strip } from "@/lib/documents/ocr/find-strips";
import type { Grey } from "@/lib/documents/raster";
import { between, oneOf, random } from "./texts";

/** The lines on a sheet, and its width in heights of the type. */
export const LINES = 6;
const WIDTH = 30;

/** What lies around print and is no accent: specks, rules, strokes of a pen, and streaks where a print head failed. */
function clutter(print: Print): string {
  const [x, y] = [() => between(0, print.width), () => between(0, baselineOf(LINES, print))];
  const some = (chance: number, most: number, draw: () => string) =>
    random() < chance ? range(Math.ceil(between(0, most))).map(draw) : [];
  const rule = () =>
    baselineOf(Math.floor(between(0, LINES)), print) + print.size * oneOf([between(0.08, 0.3), -between(0.85, 1.1)]);
  const dashes = () => oneOf(["none", "none", "2 3", "7 4"]);
  return [
    some(0.5, 400, () => `<circle cx="${x()}" cy="${y()}" r="${print.size * between(0.015, 0.06)}"/>`),
    some(
      0.3,
      5,
      () =>
        `<path d="M0 ${rule()}h9999" stroke="black" stroke-width="${between(0.7, 2)}" stroke-dasharray="${dashes()}"/>`,
    ),
    some(0.15, 4, () => `<path d="M${x()} ${y()}Q${x()} ${y()} ${x()} ${y()}" fill="none" stroke="#444"/>`),
    some(0.2, 60, () => `<path d="M${x()} 0v9999" stroke="white" stroke-width="${between(0.5, 2)}"/>`),
    some(0.15, 90, () => `<path d="M0 ${y()}h9999" stroke="white" stroke-width="${between(0.4, 1.2)}"/>`),
    some(0.2, 1200, () => `<circle cx="${x()}" cy="${y()}" r="${print.size * between(0.03, 0.1)}" fill="white"/>`),
  ]
    .flat()
    .join("");
}

/** About where the detector would put a strip around a line. */
function stripOf({ data, width }: Grey, row: number, print: Print): Strip {
  const baseline = Math.round(baselineOf(row, print));
  const rows = range(baseline - Math.round(print.size * 0.5), baseline);
  const end = range(width).findLast((x) => rows.some((y) => data[y * width + x] < 160)) ?? width;
  const [left, right] = [MARGIN - print.size * between(0, 0.3), end + print.size * between(0.15, 0.4)];
  const [y, thickness] = [baseline - print.size * between(0.16, 0.42), print.size * between(1.1, 1.65)];
  return { x: (left + right) / 2, y, length: right - left, thickness, heading: between(-0.003, 0.003) };
}

/** Lines as a scan of them looks in one of some fonts, and where each of them lies. */
export async function printedSheet(lines: string[], fonts: string[], tracking = 0) {
  const size = between(14, 36);
  const print: Print = {
    font: oneOf(fonts),
    size,
    leading: size * between(1.1, 1.7),
    bold: random() < 0.25,
    italic: random() < 0.1,
    stretch: oneOf([1, between(0.6, 1.1)]),
    tracking,
    width: Math.round(size * WIDTH),
  };
  const wear = {
    blur: Math.max(0.35, size * between(0.01, 0.05)),
    noise: between(0, 40),
    threshold: random() < 0.3 && size > 18 ? between(135, 180) : undefined,
    quality: Math.round(between(25, 90)),
  };
  const clean = await printLines(lines, print);
  const scan = await scanned(await printLines(lines, print, clutter(print)), wear, random);
  const data = await sharp(scan)
    .negate(random() < 0.03)
    .extractChannel(0)
    .raw()
    .toBuffer();
  return { grey: { ...clean, data }, lines: lines.map((text, row) => ({ text, strip: stripOf(clean, row, print) })) };
}
