// Inputs of any size, one for each limit. The tests make them just past it, and the benchmark on both sides.
import { buffer } from "node:stream/consumers";
import { range } from "es-toolkit";
import { writeXlsx } from "hucre";
import sharp from "sharp";
import { ZipFile } from "yazl";
import { pdfSaying } from "./awkward-files";

const lines = (count: number, line: (index: number) => string) => range(count).map(line).join("\n");

export const pdfOfMegabytes = (megabytes: number) =>
  Buffer.concat([pdfSaying("Order"), Buffer.alloc(megabytes * 2 ** 20, "\n")]);

export function imageOfMegapixels(megapixels: number): Promise<Buffer> {
  const side = Math.ceil(1000 * Math.sqrt(megapixels));
  const create = { width: side, height: side, channels: 3 as const, background: "white" };
  return sharp({ create, limitInputPixels: false }).toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer();
}

/** Files of a megabyte each. With `stated`, its index gives each that many bytes instead. */
export async function zipOfMegabytes(files: number, stated?: number): Promise<Buffer> {
  const zip = new ZipFile();
  const content = Buffer.alloc(2 ** 20);
  for (const index of range(files)) zip.addBuffer(content, `${index}.pdf`);
  zip.end();
  const bytes = await buffer(zip.outputStream);
  for (let at = bytes.indexOf("PK\x01\x02"); stated && at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1))
    bytes.writeUInt32LE(stated, at + 24);
  return bytes;
}

export const jsonOfDepth = (depth: number) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
export const jsonOfValues = (count: number) => `{"a":[${"{},".repeat(count / 2)}{}]}`;

export const yamlOfDepth = (depth: number) => `${"- ".repeat(depth)}a`;
export const yamlOfKeys = (count: number) => lines(count, (index) => `k${index}: 1`);
export const yamlOfAliases = (count: number) => `- &a {method: learned}\n${"- *a\n".repeat(count)}`;

/** Each level names the one before it ten times. */
export const yamlOfNestedAliases = (levels: number) =>
  `- &a0 x\n${lines(levels, (level) => `- &a${level + 1} [${`*a${level}, `.repeat(10)}]`)}`;

const HEADINGS = ["file", "product", "quantity", "price"];
const rowOf = (index: number) => [`${Math.floor(index / 10)}.pdf`, `Part ${index}`, index % 9, index / 4];

export const csvOfRows = (count: number) => `${HEADINGS}\n${lines(count, (index) => String(rowOf(index)))}\n`;

export async function workbookOfRows(count: number): Promise<Buffer> {
  return Buffer.from(await writeXlsx({ sheets: [{ name: "Labels", rows: [HEADINGS, ...range(count).map(rowOf)] }] }));
}
