import { text } from "node:stream/consumers";
import { sumBy } from "es-toolkit";
import { colToLetter } from "hucre/xlsx";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { checkSheet } from "./sheet-limits";

const MOST_UNPACKED_MEGABYTES = 200;

const columnNumber = (letters: string) => [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

/** How many cells a range such as A1:C9 covers. */
function areaOf(range: string): number {
  const [, left = "", top, right = "", bottom] = /([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)/.exec(range) ?? [];
  return (Math.abs(columnNumber(right) - columnNumber(left)) + 1) * (Math.abs(+bottom - +top) + 1) || 1;
}

type Extent = { rows: number; columns: number };

/**
 * A workbook is a ZIP of XML, and takes many times its size once loaded. So what it holds is counted first.
 * Returns the range that holds every value, since cells with only a colour or a border can reach to a sheet's far edges.
 */
export async function checkWorkbook(bytes: Uint8Array): Promise<string> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes));
  const counts = { bytes: 0, row: 0, c: 0, si: 0, mergeCell: 0, merged: 0 };
  const filled: Extent = { rows: 1, columns: 1 };
  const sheets: Extent[] = [];
  for await (const entry of zip.eachEntry()) {
    counts.bytes += entry.uncompressedSize;
    if (counts.bytes > MOST_UNPACKED_MEGABYTES * 2 ** 20) {
      throw new DocTuneError("too-large", `This workbook unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB.`);
    }
    if (!/\.xml$/i.test(entry.fileName)) continue;
    const xml = await text(await zip.openReadStreamPromise(entry));
    if (!/<(\w+:)?(sheetData|sst)\b/.test(xml)) continue;
    const own: Extent = { rows: 0, columns: 0 };
    // A row or a cell that does not give its place follows the one before it.
    let [row, column] = [0, 0];
    for (const [, name, attributes] of xml.matchAll(/<(?:\w+:)?(row|c|si|mergeCell)\b([^<>]{0,100})/g)) {
      counts[name as keyof typeof counts]++;
      const [, letters, digits] = /\br=["']([A-Z]*)(\d+)/.exec(attributes) ?? [];
      if (name === "mergeCell") counts.merged += areaOf(attributes);
      if (name === "row") [row, column] = [Number(digits ?? row + 1), 0];
      if (name === "c") {
        [row, column] = letters ? [Number(digits), columnNumber(letters)] : [row, column + 1];
        for (const extent of attributes.endsWith("/") ? [own] : [own, filled]) {
          extent.rows = Math.max(extent.rows, row);
          extent.columns = Math.max(extent.columns, column);
        }
      }
      checkSheet("row", counts.row);
      checkSheet("cell", Math.max(counts.c, counts.si, counts.merged));
      checkSheet("merged range", counts.mergeCell);
    }
    sheets.push(own);
  }
  checkSheet(
    "cell",
    sumBy(sheets, (own) => Math.min(own.rows, filled.rows) * Math.min(own.columns, filled.columns)),
  );
  return `A1:${colToLetter(filled.columns - 1)}${filled.rows}`;
}
