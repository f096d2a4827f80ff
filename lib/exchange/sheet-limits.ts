import { text } from "node:stream/consumers";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";

/** Rows and cells are counted over all of a file's sheets, empty ones included. */
export const SHEET_LIMITS = { row: 200_000, column: 5000, cell: 2_000_000, "merged range": 5000 };

const MOST_UNPACKED_MEGABYTES = 200;

export function checkSheet(what: keyof typeof SHEET_LIMITS, count: number): void {
  if (count <= SHEET_LIMITS[what]) return;
  const limit = formatCount(SHEET_LIMITS[what], what);
  throw new DocTuneError(
    "too-large",
    `This file has more than ${limit}. Delete the unused ones, or import it in parts.`,
  );
}

const columnNumber = (letters: string) => [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

/** How many cells a range such as A1:C9 covers. */
function areaOf(range: string): number {
  const [, left = "", top, right = "", bottom] = /([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)/.exec(range) ?? [];
  return (Math.abs(columnNumber(right) - columnNumber(left)) + 1) * (Math.abs(+bottom - +top) + 1) || 1;
}

/** A workbook is a ZIP of XML, and takes many times its size once loaded. So what it holds is counted first. */
export async function checkWorkbook(bytes: Uint8Array): Promise<void> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes));
  const counts = { bytes: 0, row: 0, c: 0, si: 0, mergeCell: 0, merged: 0 };
  for await (const entry of zip.eachEntry()) {
    counts.bytes += entry.uncompressedSize;
    if (counts.bytes > MOST_UNPACKED_MEGABYTES * 2 ** 20) {
      throw new DocTuneError("too-large", `This workbook unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB.`);
    }
    if (!/worksheets\/|sharedStrings/.test(entry.fileName)) continue;
    const xml = await text(await zip.openReadStreamPromise(entry));
    for (const [, name, attributes] of xml.matchAll(/<(row|c|si|mergeCell)\b([^<>]{0,100})/g)) {
      counts[name as keyof typeof counts]++;
      if (name === "mergeCell") counts.merged += areaOf(attributes);
      checkSheet("row", counts.row);
      checkSheet("cell", Math.max(counts.c, counts.si, counts.merged));
      checkSheet("merged range", counts.mergeCell);
    }
  }
}
